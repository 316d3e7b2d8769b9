#include <stdio.h>

#define EMPTY 0
#define APPLE 1
#define SNAKE 2

typedef struct { int y, x; } Pos;

int N, map[101][101];
int when[101];
char how[101];
Pos queue[20000];
int front, rear;
int dy[4] = {0, 1, 0, -1}, dx[4] = {1, 0, -1, 0};

void push(int y, int x)
{
    queue[rear].y = y;
    queue[rear++].x = x;
}

int play(int turns)
{
    int y = 1, x = 1, dir = 0, next = 0, time = 0;
    push(1, 1);
    map[1][1] = SNAKE;
    while (1)
    {
        time++;
        y += dy[dir];
        x += dx[dir];
        if (y < 1 || x < 1 || y > N || x > N || map[y][x] == SNAKE)
            break;
        if (map[y][x] == APPLE)
            map[y][x] = SNAKE;
        else
        {
            map[y][x] = SNAKE;
            map[queue[front].y][queue[front].x] = EMPTY;
            front++;
        }
        push(y, x);
        if (next < turns && when[next] == time)
            dir = (dir + (how[next++] == 'D' ? 1 : 3)) % 4;
    }
    return time;
}

int main(void)
{
    int K, L, r, c;
    scanf("%d %d", &N, &K);
    for (int i = 0; i < K; i++)
    {
        scanf("%d %d", &r, &c);
        map[r][c] = APPLE;
    }
    scanf("%d", &L);
    for (int i = 0; i < L; i++)
        scanf("%d %c", &when[i], &how[i]);
    printf("%d\n", play(L));
    return 0;
}
