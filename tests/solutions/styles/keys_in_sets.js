const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n')
const size = Number(lines.shift())
const apples = new Set()
for (const line of lines.splice(0, Number(lines.shift()))) {
  const [row, col] = line.trim().split(' ')
  apples.add(`${row},${col}`)
}
const plan = Object.fromEntries(lines.slice(1).map((line) => line.trim().split(' ')))

class Snake {
  constructor() {
    this.cells = [[1, 1]]
    this.taken = new Set()
    this.taken.add('1,1')
  }

  move(down, right) {
    const row = this.cells[0][0] + down
    const col = this.cells[0][1] + right
    if (row < 1 || col < 1 || row > size || col > size) return false
    if (this.taken.has(`${row},${col}`)) return false
    this.cells.unshift([row, col])
    if (apples.has(`${row},${col}`)) {
      apples.delete(`${row},${col}`)
      this.taken.add(`${row},${col}`)
    } else {
      this.taken.delete(this.cells.pop().join())
      this.taken.add(`${row},${col}`)
    }
    return true
  }
}

const snake = new Snake()
let [down, right, second] = [0, 1, 1]
while (snake.move(down, right)) {
  if (plan[second] === 'D') [down, right] = [right, -down]
  if (plan[second] === 'L') [down, right] = [-right, down]
  second++
}
console.log(second)
