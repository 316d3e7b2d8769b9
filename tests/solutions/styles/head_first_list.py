def main():
    n = int(input())
    apples = [list(map(int, input().split())) for _ in range(int(input()))]
    turns = [input().split() for _ in range(int(input()))]
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    snake = [[1, 1]]
    way = count = 0
    while True:
        count += 1
        head = [snake[0][0] + steps[way][0], snake[0][1] + steps[way][1]]
        # head: head
        if head in snake or min(head) < 1 or max(head) > n:
            return count
        snake.insert(0, head)
        if head in apples:
            apples.remove(head)
        else:
            snake.pop()
        # length: len(snake)
        if turns and int(turns[0][0]) == count:
            way = (way + (3 if turns.pop(0)[1] == "L" else 1)) % 4


print(main())
