from collections import deque

n = int(input())
apple = [[False] * (n + 2) for _ in range(n + 2)]
snake = [[False] * (n + 2) for _ in range(n + 2)]
for _ in range(int(input())):
    r, c = map(int, input().split())
    apple[r][c] = True
turns = deque()
for _ in range(int(input())):
    x, letter = input().split()
    turns.append((int(x), letter))

body = deque([(1, 1)])
snake[1][1] = True
r, c, d, t = 1, 1, 0, 0
while True:
    t += 1
    r, c = r + [0, 1, 0, -1][d], c + [1, 0, -1, 0][d]
    if not (1 <= r <= n and 1 <= c <= n):
        break
    if snake[r][c]:
        break
    if apple[r][c]:
        apple[r][c] = False
    else:
        tr, tc = body.popleft()
        snake[tr][tc] = False
    body.append((r, c))
    snake[r][c] = True
    if turns and turns[0][0] == t:
        d = (d + 1) % 4 if turns.popleft()[1] == "D" else (d - 1) % 4
print(t)
