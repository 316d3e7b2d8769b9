/* Two faults: it turns a second early, and it frees the cell behind the head in place of the tail.
   The second shows only once the snake has grown. */
#include <stdio.h>
int food[103][103], taken[103][103];
char plan[10200];
int main(void) {
    int n, k, l, a, b, row = 1, col = 1, down = 0, across = 1, now;
    char side;
    scanf("%d %d", &n, &k);
    while (k--) scanf("%d %d", &a, &b), food[a][b] = 1;
    scanf("%d", &l);
    while (l--) scanf("%d %c", &a, &side), plan[a] = side;
    taken[1][1] = 1;
    for (now = 1;; now++) {
        if (plan[now] == 'D') a = down, down = across, across = -a;
        if (plan[now] == 'L') a = down, down = -across, across = a;
        a = row + down, b = col + across;
        if (a < 1 || b < 1 || a > n || b > n || taken[a][b]) break;
        if (!food[a][b]) taken[row][col] = 0;
        food[a][b] = 0, taken[a][b] = 1, row = a, col = b;
    }
    printf("%d\n", now);
    return 0;
}
