#include <stdio.h>

int n, k, ar[100], ac[100], trail[20000][2], on[100][100];
char turn[20001];
int r, c, dr, dc = 1, tail;

int step(int t) {
    r += dr;
    c += dc;
    if (r < 0 || c < 0 || r >= n || c >= n || on[r][c]) return 0;
    trail[t][0] = r;
    trail[t][1] = c;
    int ate = 0;
    for (int i = 0; i < k; i++) {
        if (ar[i] - 1 == r && ac[i] - 1 == c) {
            ate = 1;
            ar[i] = -1;
        }
    }
    on[r][c] = 1;
    if (!ate) {
        on[trail[tail][0]][trail[tail][1]] = 0;
        tail++;
    }
    return 1;
}

int main() {
    int l, t;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < k; i++) scanf("%d %d", &ar[i], &ac[i]);
    scanf("%d", &l);
    while (l--) {
        scanf("%d", &t);
        scanf(" %c", &turn[t]);
    }
    on[0][0] = 1;
    for (t = 1; step(t); t++) {
        int was = dr;
        if (turn[t] == 'D') dr = dc, dc = -was;
        if (turn[t] == 'L') dr = -dc, dc = was;
    }
    printf("%d\n", t);
}
