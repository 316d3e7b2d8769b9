// Two faults: (1, 1) is never marked,
// and `plan` is read one past its end,
// which makes some answers fit no model.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
int food[102][102], taken[102][102];
vector<pair<int, char>> plan;
int main() {
    ios::sync_with_stdio(false);
    int n, k, l;
    cin >> n >> k;
    for (int a, b; k-- && cin >> a >> b;) food[a][b] = 1;
    cin >> l;
    plan.resize(l);
    for (auto &item : plan) cin >> item.first >> item.second;
    queue<pair<int, int>> worm;
    worm.push({1, 1});
    int row = 1, col = 1, down = 0, across = 1, used = 0, now = 0;
    for (;; now++) {
        if (plan[used].first == now) {
            swap(down, across);
            if (plan[used++].second == 'L') down = -down; else across = -across;
        }
        row += down, col += across;
        if (row < 1 || col < 1 || row > n || col > n || taken[row][col]) break;
        taken[row][col] = 1;
        worm.push({row, col});
        if (food[row][col]) food[row][col] = 0;
        else taken[worm.front().first][worm.front().second] = 0, worm.pop();
    }
    cout << now + 1 << '\n';
}
