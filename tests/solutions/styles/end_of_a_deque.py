from collections import deque


def solution(n, apples, turns):
    apples, turns = set(apples), dict(turns)
    snake = deque([(1, 1)])
    down, right, time = 0, 1, 0
    while True:
        time += 1
        snake.append((snake[-1][0] + down, snake[-1][1] + right))
        # head: snake[-1]
        if snake.count(snake[-1]) > 1 or min(snake[-1]) < 1 or max(snake[-1]) > n:
            return time
        if snake[-1] in apples:
            apples.remove(snake[-1])
        else:
            snake.popleft()
        # length: len(snake)
        if turns.get(time) == "D":
            down, right = right, -down
        elif turns.get(time) == "L":
            down, right = -right, down
