const input = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const N = +input[0];
const K = +input[1];
const board = Array.from({ length: N }, () => Array(N).fill(0));
for (let i = 0; i < K; i++) {
  const [r, c] = input[2 + i].split(" ").map(Number);
  board[r - 1][c - 1] = 1;
}
const turns = new Map(input.slice(3 + K).map((line) => line.trim().split(" ")));
const moves = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function solution(map) {
  const snake = [[0, 0]];
  map[0][0] = 2;
  let dir = 0;
  let time = 0;
  while (true) {
    time++;
    const [y, x] = snake[snake.length - 1];
    const ny = y + moves[dir][0];
    const nx = x + moves[dir][1];
    if (ny < 0 || nx < 0 || ny >= N || nx >= N || map[ny][nx] === 2) return time;
    if (map[ny][nx] === 1) {
      map[ny][nx] = 2;
    } else {
      const [ty, tx] = snake.shift();
      map[ty][tx] = 0;
      map[ny][nx] = 2;
    }
    snake.push([ny, nx]);
    if (turns.has(String(time))) dir = (dir + (turns.get(String(time)) === "D" ? 1 : 3)) % 4;
  }
}

console.log(solution(board));
