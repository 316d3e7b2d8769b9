"""Each style of solution, with the edits of its text that put each mistake in."""

from collections.abc import Iterator
from pathlib import Path

STYLES = Path(__file__).parent.parent / "tests" / "solutions" / "styles"
START, STAYS, EATEN = "start-cell-not-body", "apple-not-removed", "apple-cell-not-body"
EARLY, SWAPPED, PRINTS = "stops-too-early", "row-col-swapped", "extra-output"

# A style lacks the mistakes that it has no place for, such as a mark where its body is only a list.
PLANTS: dict[str, dict[str, tuple[str, str]]] = {
    "end_of_a_deque.py": {
        START: ("deque([(1, 1)])", "deque([[1, 1]])"),
        STAYS: ("apples.remove(snake[-1])", "pass"),
        EARLY: ("while True:", "while time < n * n:"),
        SWAPPED: ("set(apples)", "{(b, a) for a, b in apples}"),
    },
    "grid_only.py": {
        START: ("grid[0][0] = 1\n", ""),
        EATEN: (
            "    grid[hi][hj] = 1\n",
            "        grid[hi][hj] = 1\n    else:\n        grid[hi][hj] = 0\n",
        ),
        STAYS: ("    grid[hi][hj] = 1\n", "        grid[hi][hj] = 1\n"),
        EARLY: ("while True:", "for _ in range(1000):"),
        SWAPPED: ("grid[i - 1][j - 1]", "grid[j - 1][i - 1]"),
        PRINTS: (
            "    clock += 1\n",
            "    clock += 1\n    for row in grid[:2]:\n        print(row[:2])\n",
        ),
    },
    "head_first_list.py": {
        START: ("[[1, 1]]", "[(1, 1)]"),
        STAYS: (
            "if head in apples:\n            apples.remove(head)\n        else:",
            "if head not in apples:",
        ),
        EARLY: ("while True:", "while count <= 5000:"),
        SWAPPED: ("list(map(int, input().split()))", "list(map(int, input().split()))[::-1]"),
        PRINTS: ("n = int(input())", 'n = int(input("Size: "))'),
    },
    "loop_per_turn.py": {
        START: ("deque([(1, 1)])", "deque([[1, 1]])"),
        STAYS: ("apples.discard((r, c))\n        else", "pass\n        else"),
        EARLY: ("while True:", "for _ in range(1, n):"),
        PRINTS: ("\nprint(t)", '\nprint("time:", t)'),
    },
    "recursive.py": {
        START: ("[(1, 1)]", "[[1, 1]]"),
        STAYS: ("    food[ny][nx] = False\n", ""),
        EARLY: ("    snake.append", "    if now >= n * n:\n        return now\n    snake.append"),
        SWAPPED: ("food[a][b]", "food[b][a]"),
        PRINTS: ("    snake.append", "    print(ny, nx)\n    snake.append"),
    },
    "top_level.py": {
        START: ("board[0][0] = 2\n", ""),
        EATEN: (
            "    board[nx][ny] = 2\n",
            "        board[nx][ny] = 2\n    else:\n        board[nx][ny] = 0\n",
        ),
        STAYS: ("    board[nx][ny] = 2\n", "        board[nx][ny] = 2\n"),
        EARLY: ("while True:", "while time < n**2:"),
        SWAPPED: ("board[x - 1][y - 1]", "board[y - 1][x - 1]"),
        PRINTS: ("    x, y = nx, ny\n", '    x, y = nx, ny\n    print(f"at {x} {y}")\n'),
    },
    "with_a_class.py": {
        START: ("deque([(0, 0)])", "deque([[0, 0]])"),
        STAYS: ("self.apples.remove((y + 1, x + 1))", "pass"),
        EARLY: ("while snake.move():", "while seconds < 1000 and snake.move():"),
        SWAPPED: ("(y + 1, x + 1)", "(x + 1, y + 1)"),
        PRINTS: ("        return True", "        print(self.way)\n        return True"),
    },
    "deque_of_arrays.java": {
        START: ("new int[] {0, 0}", "new int[] {-1, -1}"),
        STAYS: (
            "if (map[nx][ny] == 1) map[nx][ny] = 0;\n            else",
            "if (map[nx][ny] == 0)",
        ),
        EARLY: ("while (true)", "while (time < n * n)"),
        "equals": ('.equals("D")', ' == "D"'),
        PRINTS: (
            "            x = nx;",
            '            System.out.println("x " + x);\n            x = nx;',
        ),
    },
    "own_class.java": {
        START: ("        board[1][1] = 2;\n", ""),
        STAYS: (
            "        }\n        snake.addFirst(next);\n        board[next.r][next.c] = 2;",
            "            board[next.r][next.c] = 2;\n        }\n        snake.addFirst(next);",
        ),
        EARLY: ("while (move())", "while (seconds < size * size && move())"),
        PRINTS: ("println(seconds)", 'println("Answer: " + seconds)'),
    },
    "points.java": {
        STAYS: ("apples.remove(", "apples.contains("),
        SWAPPED: ("new Point(c, r)", "new Point(r, c)"),
        "equals": ('.equals("D")', ' == "D"'),
    },
    "static_grid.java": {
        START: ("        taken[0][0] = true;\n", ""),
        STAYS: ("            apple[hi][hj] = false;\n", ""),
        EATEN: (
            "        taken[hi][hj] = true;\n",
            "        if (!apple[hi][hj]) taken[hi][hj] = true;\n",
        ),
    },
    "ring_buffer.c": {
        START: ("    map[1][1] = SNAKE;\n", ""),
        STAYS: ("APPLE)\n            map[y][x] = SNAKE;\n        else", "EMPTY)"),
        EATEN: ("APPLE)\n            map[y][x] = SNAKE;", "APPLE)\n            map[y][x] = EMPTY;"),
        EARLY: ("while (1)", "while (time <= 1000)"),
        SWAPPED: ("map[r][c]", "map[c][r]"),
        PRINTS: ("        push(y, x);", '        printf("%d %d\\n", y, x);\n        push(y, x);'),
    },
    "lists_of_ints.c": {
        START: ("    on[0][0] = 1;\n", ""),
        STAYS: ("            ar[i] = -1;\n", ""),
        EATEN: ("    on[r][c] = 1;\n    if (!ate) {\n", "    if (!ate) {\n        on[r][c] = 1;\n"),
        EARLY: ("t = 1; step(t)", "t = 1; t < n * n && step(t)"),
        SWAPPED: ("&ar[i], &ac[i]", "&ac[i], &ar[i]"),
    },
    "two_grids.cpp": {
        START: ("    visited[0][0] = true;\n", ""),
        STAYS: ("            apple[nx][ny] = false;\n", ""),
        EATEN: ("else {\n            visited[nx][ny] = true;\n", "else {\n"),
        EARLY: ("while (true)", "while (cnt < 5000)"),
        SWAPPED: ("cin >> a >> b", "cin >> b >> a"),
        PRINTS: (
            "        x = nx, y",
            '        cout << nx << " " << ny << endl;\n        x = nx, y',
        ),
    },
    "struct_and_sets.cpp": {
        START: ("    game.taken.insert({1, 1});\n", ""),
        STAYS: ("            apples.erase({row, col});\n", ""),
        EATEN: ("            taken.insert({row, col});\n            return", "            return"),
        EARLY: ("while (game.advance())", "while (second < 5000 && game.advance())"),
        SWAPPED: ("insert({r, c})", "insert({c, r})"),
    },
    "board_and_queue.js": {
        START: ("  map[0][0] = 2;\n", ""),
        STAYS: ("=== 1) {\n      map[ny][nx] = 2;\n    } else {", "!== 1) {"),
        EATEN: ("      map[ny][nx] = 2;\n    } else", "      map[ny][nx] = 0;\n    } else"),
        EARLY: ("    time++;\n", "    time++;\n    if (time > N * N) return time;\n"),
        SWAPPED: ("[r, c] =", "[c, r] ="),
        PRINTS: ("    snake.push", "    console.log(ny, nx);\n    snake.push"),
    },
    "keys_in_sets.js": {
        START: ("    this.taken.add('1,1')\n", ""),
        STAYS: ("      apples.delete(`${row},${col}`)\n", ""),
        EATEN: ("      this.taken.add(`${row},${col}`)\n    } else", "    } else"),
        EARLY: ("while (snake", "while (second < size * size && snake"),
        SWAPPED: ("apples.add(`${row},${col}`)", "apples.add(`${col},${row}`)"),
    },
}


def planted(style: str, *mistakes: str) -> str:
    text = (STYLES / style).read_text()
    for old, new in map(PLANTS[style].__getitem__, mistakes):
        assert old in text, (style, old)
        text = text.replace(old, new)
    return text


def every_plant() -> Iterator[tuple[str, str]]:
    return ((style, mistake) for style, plants in PLANTS.items() for mistake in plants)
