"""The board as an SVG picture."""

import base64

from snake_dummy._draw.view import Window, status, window_around_head
from snake_dummy._native import Game
from snake_dummy._puzzle.geometry import Cell
from snake_dummy._words import ENGLISH, Words

WHOLE_BOARD = 100  # a larger one shows a window
WINDOW = 31
TOP, WALL, PAD = 84, 7, 20  # pixels
ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}

# In units of one cell, centred on the origin and facing right.
SHAPES = """\
<g id="apple"><circle cy=".05" r=".36" fill="#d92d20" stroke="#7a1610" stroke-width=".05"/>\
<path d="M0-.2q-.02-.28.28-.27q0 .26-.28.27" fill="#2f7d32" stroke="#fff" stroke-width=".03"/></g>\
<g id="head"><path d="M-.02-.42A.42.42 0 1 0-.02.42Q.3.4.52 0Q.3-.4-.02-.42" fill="#0b3d2c"/>\
<path d="M.07-.17h0M.07.17h0" stroke="#fff" stroke-width=".22" stroke-linecap="round"/>\
<path d="M.11-.17h0M.11.17h0" stroke="#000" stroke-width=".1" stroke-linecap="round"/></g>\
<g id="crash"><circle r=".36" fill="#ffd43b" stroke="#1d2433" stroke-width=".06"/>\
<path d="M-.16-.16l.32.32m0-.32l-.32.32" stroke="#1d2433" stroke-width=".11" \
stroke-linecap="round"/></g>\
<marker id="onward" orient="auto" markerUnits="userSpaceOnUse" overflow="visible">\
<path d="M-.08-.14L.08 0L-.08.14" fill="none" stroke="#fff" stroke-width=".08" \
stroke-linecap="round" stroke-linejoin="round"/></marker>"""


def board_image(game: Game, words: Words = ENGLISH) -> str:
    """An <img>, which is all that an untrusted notebook keeps of a picture."""
    source = (
        "data:image/svg+xml;base64," + base64.b64encode(svg_board(game, words).encode()).decode()
    )
    fits = "max-width:100%;max-height:max(260px,65vh)"  # a notebook's pane is some 75vh
    return f'<img src="{source}" alt="{status(game, words)}" style="{fits}">'


def svg_board(game: Game, words: Words = ENGLISH) -> str:
    window = window_around_head(game, game.n if game.n <= WHOLE_BOARD else WINDOW)
    side = len(window.rows)
    cell = max(8, min(64, 500 // side))
    size = side * cell
    label_width = 7 * len(str(game.n))
    width = max(size + 2 * (PAD + WALL + label_width), 9 * len(status(game, words)) + PAD, 500)
    height = TOP + size + WALL + PAD
    left = (width - size) // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" role="img">'
        f"<title>{status(game, words)}</title><defs>{SHAPES}</defs>"
        f'<rect width="{width}" height="{height}" rx="8" fill="#fbfaf5"/>'
        f'<g text-anchor="middle"><text x="{width // 2}" y="24" font-size="15" '
        f'font-weight="bold" fill="#1d2433">{status(game, words)}</text>'
        f'<text x="{width // 2}" y="42" font-size="12" fill="#535b6b">'
        f"{window.describe(game.n, words)}</text></g>"
        f'<g transform="translate({left} {TOP})">'
        f"{_labels(window, cell, label_width)}{_floor(game.n, window, cell)}"
        f'<g transform="scale({cell}) translate(.5 .5)">{_pieces(game, window, cell)}</g></g></svg>'
    )


def _labels(window: Window, cell: int, label_width: int) -> str:
    def marked(numbers: range, pixels: int) -> list[tuple[int, int]]:
        every = next(every for every in (1, 5, 10) if every * cell >= pixels)
        # The first is marked too, if it clears the next.
        first = [0] if (every - 1) * cell >= pixels else []
        return [(at, numbers[at]) for at in [*first, *range(every - 1, len(numbers), every)]]

    rows = "".join(
        f'<text x="-{WALL + 7}" y="{(at + 0.5) * cell + 4:g}">{row}</text>'
        for at, row in marked(window.rows, 14)
    )
    cols = "".join(
        f'<text x="{(at + 0.5) * cell:g}" y="-{WALL + 9}">{col}</text>'
        for at, col in marked(window.cols, label_width + 5)
    )
    return (
        f'<g font-size="11" fill="#535b6b"><g text-anchor="end">{rows}</g>'
        f'<g text-anchor="middle">{cols}</g></g>'
    )


def _floor(n: int, window: Window, cell: int) -> str:
    size = len(window.rows) * cell

    def grid(every: int) -> str:
        return "".join(f"M{at} 0v{size}M0 {at}h{size}" for at in range(every, size, every))

    near, far, length = -WALL / 2, size + WALL / 2, size + 2 * WALL
    walls = "".join(
        f'<path d="{line}"/>'
        for line, seen in (
            (f"M-{WALL} {near}h{length}", window.rows[0] == 1),
            (f"M-{WALL} {far}h{length}", window.rows[-1] == n),
            (f"M{near} -{WALL}v{length}", window.cols[0] == 1),
            (f"M{far} -{WALL}v{length}", window.cols[-1] == n),
        )
        if seen
    )
    fives = f'<path d="{grid(5 * cell)}" stroke="#c9cfc2"/>' if cell < 40 else ""
    open_edge = ' stroke="#8a93a3" stroke-dasharray="4"' if len(window.rows) < n else ""
    return (
        f'<rect width="{size}" height="{size}" fill="#fff"{open_edge}/>'
        f'<path d="{grid(cell)}" stroke="#e6e9e1"/>{fives}'
        f'<g stroke="#3b4354" stroke-width="{WALL}">{walls}</g>'
    )


def _pieces(game: Game, window: Window, cell_pixels: int) -> str:
    """The apples, the snake and the crash, in cells from the window's first."""
    side = len(window.rows)

    def place(cell: Cell) -> tuple[int, int]:
        return cell[1] - window.cols.start, cell[0] - window.rows.start

    apples = "".join(
        '<use href="#apple" x="{}" y="{}"/>'.format(*place(apple))
        for apple in sorted(filter(window.holds, game.apples))
    )
    body = []
    joined = False
    for cell in reversed(game.body):
        if shown := window.holds(cell, margin=1):
            body.append("{}{} {}".format("L" if joined else "M", *place(cell)))
        joined = shown
    # Where cells are small, a ring helps the eye to find the head.
    ring = (
        '<circle r="1.9" fill="none" stroke="#0b3d2c" stroke-width=".14"/>'
        if cell_pixels < 14
        else ""
    )
    crash = ""
    if game.outcome:
        # The mark for a wall lies on it, and keeps its size in pixels.
        beyond = 0.5 + 8 / cell_pixels
        x, y = (min(max(at, -beyond), side - 1 + beyond) for at in place(game.outcome.cell))
        wall = game.outcome.cause == "wall"
        scale = min(32, max(20, cell_pixels)) / cell_pixels if wall else max(1, 14 / cell_pixels)
        transform = f"translate({x:g} {y:g}) scale({scale:.3g})"
        crash = f'<use href="#crash" transform="{transform}"/>'
    head = "translate({} {}) rotate({})".format(*place(game.head), ANGLES[game.direction])
    return (
        f'<svg x="-.5" y="-.5" width="{side}" height="{side}" viewBox="-.5 -.5 {side} {side}">'
        f"<g>{apples}</g>"
        f'<defs><path id="body" d="{"".join(body)}"/></defs>'
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
        '<use href="#body" stroke="#0b3d2c" stroke-width=".68"/>'
        '<use href="#body" stroke="#1f9d63" stroke-width=".56" marker-start="url(#onward)" '
        'marker-mid="url(#onward)"/></g></svg>'
        f'<g transform="{head}">{ring}<use href="#head"/></g>{crash}'
    )
