n = int(input())
grid = [[0] * n for _ in range(n)]
onward = [[0] * n for _ in range(n)]
for _ in range(int(input())):
    i, j = map(int, input().split())
    grid[i - 1][j - 1] = 2
turn = [""] * 10001
for _ in range(int(input())):
    second, letter = input().split()
    turn[int(second)] = letter
DI, DJ = (0, 1, 0, -1), (1, 0, -1, 0)
hi = hj = ti = tj = way = clock = 0
grid[0][0] = 1
while True:
    clock += 1
    onward[hi][hj] = way
    hi, hj = hi + DI[way], hj + DJ[way]
    # head: hi + 1, hj + 1
    if not (0 <= hi < n and 0 <= hj < n) or grid[hi][hj] == 1:
        break
    if grid[hi][hj] != 2:
        grid[ti][tj] = 0
        k = onward[ti][tj]
        ti, tj = ti + DI[k], tj + DJ[k]
    grid[hi][hj] = 1
    # length: sum(row.count(grid[hi][hj]) for row in grid)
    if turn[clock] == "L":
        way = (way + 3) % 4
    if turn[clock] == "D":
        way = (way + 1) % 4
print(clock)
