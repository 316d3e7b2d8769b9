import sys
from collections import deque

input = sys.stdin.readline
n = int(input())
board = [[0] * n for _ in range(n)]
for _ in range(int(input())):
    x, y = map(int, input().split())
    board[x - 1][y - 1] = 1
turns = {}
for _ in range(int(input())):
    x, letter = input().split()
    turns[int(x)] = letter
dx, dy = [0, 1, 0, -1], [1, 0, -1, 0]
snake = deque([(0, 0)])
board[0][0] = 2
x, y, d, time = 0, 0, 0, 0
while True:
    time += 1
    nx = x + dx[d]
    ny = y + dy[d]
    if nx < 0 or nx >= n or ny < 0 or ny >= n or board[nx][ny] == 2:
        break
    if board[nx][ny] == 0:
        px, py = snake.popleft()
        board[px][py] = 0
    board[nx][ny] = 2
    snake.append((nx, ny))
    x, y = nx, ny
    if time in turns:
        d = (d + 1) % 4 if turns[time] == "D" else (d - 1) % 4
print(time)
