const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(words.shift());
const pairs = () => Array.from({ length: Number(words.shift()) }, () => words.splice(0, 2));
const apples = new Set(pairs().map(String)), turns = new Map(pairs()), body = ["1,1"];
let r = 1, c = 1, d = 0, t = 1;
for (; ; t++) {
  r += [0, 1, 0, -1][d];
  c += [1, 0, -1, 0][d];
  if (Math.min(r, c) < 1 || Math.max(r, c) > n || body.includes(`${r},${c}`)) break;
  body.push(`${r},${c}`);
  if (!apples.delete(`${r},${c}`)) body.shift();
  d = (d + ({ D: 1, L: 3 }[turns.get(String(t))] ?? 0)) % 4;
}
console.log(t);
