#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>
using namespace std;

int main() {
    int n, count;
    set<pair<int, int>> apples;
    map<int, char> turns;
    cin >> n >> count;
    for (int r, c; count-- && cin >> r >> c;) apples.insert({r, c});
    cin >> count;
    for (int t; count-- && cin >> t;) cin >> turns[t];
    deque<pair<int, int>> body{{1, 1}};
    int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0}, d = 0, t = 1;
    for (;; t++) {
        pair<int, int> head{body.back().first + dr[d], body.back().second + dc[d]};
        if (min(head.first, head.second) < 1 || max(head.first, head.second) > n) break;
        if (find(body.begin(), body.end(), head) != body.end()) break;
        body.push_back(head);
        if (!apples.erase(head)) body.pop_front();
        if (turns.count(t)) d = (d + (turns[t] == 'D' ? 1 : 3)) % 4;
    }
    cout << t << endl;
}
