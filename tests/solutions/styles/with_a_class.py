from collections import deque


class Snake:
    def __init__(self, size, apples):
        self.size, self.apples = size, apples
        self.body = deque([(0, 0)])
        self.way = 0

    def turn(self, letter):
        self.way = (self.way + (1 if letter == "D" else -1)) % 4

    def move(self):
        x, y = self.body[0]
        dx, dy = [(1, 0), (0, 1), (-1, 0), (0, -1)][self.way]
        x, y = x + dx, y + dy
        # head: y + 1, x + 1
        if not 0 <= x < self.size or not 0 <= y < self.size or (x, y) in self.body:
            return False
        self.body.appendleft((x, y))
        if (y + 1, x + 1) in self.apples:
            self.apples.remove((y + 1, x + 1))
        else:
            self.body.pop()
        # length: len(self.body)
        return True


size = int(input())
snake = Snake(size, [tuple(map(int, input().split())) for _ in range(int(input()))])
turns = deque(input().split() for _ in range(int(input())))
seconds = 1
while snake.move():
    if turns and int(turns[0][0]) == seconds:
        snake.turn(turns.popleft()[1])
    seconds += 1
print(seconds)
