#include <stdio.h>

int apple[102][102], entered[102][102];
char turn[10002];

int on_board(int at, int n);

int main(void) {
    int n, count, r, c;
    scanf("%d %d", &n, &count);
    while (count-- && scanf("%d %d", &r, &c) == 2) apple[r][c] = 1;
    scanf("%d", &count);
    while (count-- && scanf("%d", &r) == 1) scanf(" %c", &turn[r]);
    int down = 0, right = 1, length = 1;
    entered[r = 1][c = 1] = 1;
    for (int t = 1;; t++) {
        r += down, c += right;
        if (!on_board(r, n) || !on_board(c, n) || (entered[r][c] && t + 1 - entered[r][c] <= length)) {
            printf("%d\n", t);
            return 0;
        }
        entered[r][c] = t + 1;
        length += apple[r][c];
        apple[r][c] = 0;
        int was = down;
        if (turn[t] == 'D') down = right, right = -was;
        if (turn[t] == 'L') down = -right, right = was;
    }
}
