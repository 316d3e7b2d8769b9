import sys

sys.setrecursionlimit(20000)
n = int(input())
food = [[False] * (n + 2) for _ in range(n + 2)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    food[a][b] = True
plan = dict(input().split() for _ in range(int(input())))
snake = [(1, 1)]


def go(y, x, way, now):
    ny, nx = y + (0, 1, 0, -1)[way], x + (1, 0, -1, 0)[way]
    # head: ny, nx
    if ny == 0 or nx == 0 or ny > n or nx > n or (ny, nx) in snake:
        return now
    snake.append((ny, nx))
    if not food[ny][nx]:
        del snake[0]
    food[ny][nx] = False
    # length: len(snake)
    if plan.get(str(now)) == "D":
        way += 1
    elif plan.get(str(now)) == "L":
        way -= 1
    return go(ny, nx, way % 4, now + 1)


print(go(1, 1, 0, 1))
