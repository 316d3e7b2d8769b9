"""A plain player of wrong rules, in Python: the oracle for the one in Rust."""

from collections import deque
from itertools import accumulate

START = (1, 1)


def turns_made(case, quirks):
    seconds = [second for second, _ in case.turns]
    due = accumulate(seconds) if quirks.adds_up_seconds else seconds
    turns = {at + quirks.turn_delay: turn[1] for at, turn in zip(due, case.turns, strict=True)}
    if not quirks.turns or (0 in turns and quirks.waits_for_early_turn):
        return {}
    if quirks.loses_early_turn:
        turns.pop(0, None)
    return turns


def last_turn(case, turns):
    return max(turns, default=case.turns[-1][0] if case.turns else 0)


def placed(apples, quirks):
    """Where the solution has each of the listed apples."""
    (down, right), order = quirks.apple_shift, -1 if quirks.transposes_apples else 1
    return {(row + down, col + right)[::order]: (row, col) for row, col in apples if quirks.grows}


def moves(case, quirks):
    """For each second the head, the length, and whether the game is over."""
    turns, left = turns_made(case, quirks), set(case.apples)
    last = last_turn(case, turns)
    stop = None if quirks.stops_after_last_turn is None else last + quirks.stops_after_last_turn
    if stop == 0 and not case.turns:
        return
    rightwards = "L" if quirks.swaps_left_and_right else "D"
    body, marks, apples = deque([START]), {START: 1}, placed(left, quirks)
    start_unmarked = not quirks.marks_start
    time, row, col, down, right = 0, 1, 1, 0, 1
    while True:
        if time in turns:
            down, right = (right, -down) if turns[time] == rightwards else (-right, down)
        if time == last and quirks.after_last_turn:
            quirks = quirks.after_last_turn
            apples = placed(left, quirks)
        time += 1
        head = row, col = row + down, col + right
        eats, in_the_way = head in apples, marks.get(head, 0)
        if in_the_way > 0:
            tail_gone = quirks.tail_moves_first and (
                quirks.tail_moves_first_when_eating or not eats
            )
            in_the_way -= tail_gone and head == body[0]
            if not quirks.collides or (quirks.apple_hides_body and eats):
                in_the_way = 0
        if head == START and start_unmarked:
            in_the_way, start_unmarked = 0, False
        low, high = 1 - quirks.walls[0], case.n + quirks.walls[1]
        if in_the_way > 0 or not (low <= row <= high and low <= col <= high) or time == stop:
            yield head, len(body), True
            return
        if eats and quirks.removes_apples:
            left.remove(apples.pop(head))
        elif not eats and quirks.tail_leaves:
            tail = body.popleft()
            marks[tail] = marks[tail] - 1 if quirks.counts_marks else 0
            if quirks.tail_wipes_apple:
                left.discard(apples.pop(tail, None))
        body.append(head)
        marks[head] = marks.get(head, 0) + (quirks.marks_eaten_cell or not eats)
        yield head, len(body), False


def answer(case, quirks):
    seconds, last = sum(1 for _ in moves(case, quirks)), last_turn(case, turns_made(case, quirks))
    if seconds > last and quirks.after_last_turn:
        quirks = quirks.after_last_turn
    second, bound = seconds + quirks.answer_error, quirks.gives_up
    if not bound:
        return second
    limit = bound.at(case.n) + (last if bound.from_last_turn else 0)
    limit = max(limit, 0 if bound.past_last_turn is None else last + bound.past_last_turn)
    return None if second > limit and bound.silent else min(second, limit)
