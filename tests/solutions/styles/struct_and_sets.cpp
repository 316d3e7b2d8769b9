#include <deque>
#include <iostream>
#include <map>
#include <set>

struct Game {
    int n, row = 1, col = 1, way = 0;
    std::set<std::pair<int, int>> apples, taken;
    std::deque<std::pair<int, int>> body;

    bool advance() {
        static const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
        row += dr[way], col += dc[way];
        if (row < 1 || col < 1 || row > n || col > n || taken.count({row, col})) return false;
        body.push_back({row, col});
        if (apples.find({row, col}) != apples.end()) {
            apples.erase({row, col});
            taken.insert({row, col});
            return true;
        }
        taken.erase(body.front());
        body.pop_front();
        taken.insert({row, col});
        return true;
    }
};

int main() {
    Game game;
    int count;
    std::cin >> game.n >> count;
    while (count--) {
        int r, c;
        std::cin >> r >> c;
        game.apples.insert({r, c});
    }
    std::map<int, char> turns;
    std::cin >> count;
    for (int t; count-- && std::cin >> t;) std::cin >> turns[t];
    game.body.push_back({1, 1});
    game.taken.insert({1, 1});
    int second = 1;
    while (game.advance()) {
        if (turns.count(second)) game.way = (game.way + (turns[second] == 'D' ? 1 : 3)) % 4;
        second++;
    }
    std::cout << second << std::endl;
}
