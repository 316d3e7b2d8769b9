import sys
from collections import deque

n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
body = deque([(1, 1)])
r, c, dr, dc, t = 1, 1, 0, 1, 0
for _ in range(int(input())):
    second, letter = input().split()
    while t < int(second):
        t += 1
        r += dr
        c += dc
        # head: r, c
        if not (0 < r <= n and 0 < c <= n) or (r, c) in body:
            print(t)
            sys.exit()
        body.append((r, c))
        if (r, c) in apples:
            apples.discard((r, c))
        else:
            body.popleft()
        # length: len(body)
    dr, dc = (dc, -dr) if letter == "D" else (-dc, dr)
while True:
    t += 1
    r += dr
    c += dc
    # head: r, c
    if not (0 < r <= n and 0 < c <= n) or (r, c) in body:
        break
    body.append((r, c))
    if (r, c) not in apples:
        body.popleft()
    apples.discard((r, c))
    # length: len(body)
print(t)
