// Two faults: the loop for after the last turn answers two too low,
// and (1, 1) is never marked.
#include <cstdio>
#include <deque>
#include <utility>
int n, cell[103][103], row = 1, col = 1, down = 0, across = 1;
std::deque<std::pair<int, int>> worm{{1, 1}};
bool step() {
    row += down, col += across;
    if (row < 1 || col < 1 || row > n || col > n || cell[row][col] == 2) return false;
    if (cell[row][col] == 0) {
        cell[worm.front().first][worm.front().second] = 0;
        worm.pop_front();
    }
    cell[row][col] = 2;
    worm.push_back({row, col});
    return true;
}
int main() {
    int k, l, now = 0;
    scanf("%d %d", &n, &k);
    for (int a, b; k-- && scanf("%d %d", &a, &b);) cell[a][b] = 1;
    scanf("%d", &l);
    while (l--) {
        int when; char side;
        scanf("%d %c", &when, &side);
        for (; now < when; now++)
            if (!step()) return printf("%d\n", now + 1), 0;
        std::swap(down, across);
        if (side == 'D') across = -across; else down = -down;
    }
    now--;
    while (step()) now++;
    printf("%d\n", now);
}
