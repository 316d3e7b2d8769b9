fun main() {
    val n = readln().toInt()
    val apples = List(readln().toInt()) { readln().split(" ").map(String::toInt) }.toMutableSet()
    val turns = List(readln().toInt()) { readln().split(" ") }.associate { it[0].toInt() to it[1] }
    val body = ArrayDeque(listOf(listOf(1, 1)))
    var d = 0
    var t = 0
    while (true) {
        t++
        val (r, c) = body.last()
        val head = listOf(r + listOf(0, 1, 0, -1)[d], c + listOf(1, 0, -1, 0)[d])
        if (head.any { it !in 1..n } || head in body) break
        body.addLast(head)
        if (!apples.remove(head)) body.removeFirst()
        turns[t]?.let { d = (d + if (it == "D") 1 else 3) % 4 }
    }
    println(t)
}
