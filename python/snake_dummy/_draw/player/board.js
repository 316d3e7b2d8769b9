// Draws one state in pixels, so that labels and marks stay readable at any size.

const WALL = 5, EDGE = 14;

// The room for labels at the left and the top, and the cells shown across a board of `size` pixels.
function boardMetrics(n, size, follows, largestCell) {
  const label = 7 * String(n).length, left = label + EDGE, top = 26;
  const room = size - Math.max(left, top) - EDGE;
  const across = follows ? Math.min(n, clamp(Math.floor(room / 24), 7, 31)) : n;
  return { label, left, top, across, cell: Math.min(room / across, largestCell) };
}

function drawBoard(svg, n, shapes, { label, left, top, across, cell }, state) {
  const { head, body, inOrder, apples, heading, struck, doing } = state, size = across * cell;
  const [row0, col0] = head.map((at) => clamp(at - (across >> 1), 1, n - across + 1));
  const near = ([row, col]) => row >= row0 - 1 && row <= row0 + across && col >= col0 - 1 && col <= col0 + across;
  const place = ([row, col]) => [col - col0, row - row0];
  // What lies beyond the board is drawn on its wall.
  const kept = (at) => place(at).map((along) => clamp(along, -0.5 - WALL / cell, across - 0.5 + WALL / cell));

  const labelled = (first, head, pixels) => {
    const every = [1, 5, 10, 20, 50].find((every) => every * cell >= pixels);
    return Array.from({ length: across }, (_, at) => at).filter((at) =>
      first + at === head || ((first + at) % every === 0 && Math.abs(first + at - head) * cell >= pixels));
  };
  const rows = labelled(row0, head[0], 14).map((at) =>
    `<text class="row" data-at="${at}" x="${-WALL - 5}" y="${(at + 0.5) * cell + 4}" text-anchor="end">${row0 + at}</text>`);
  const cols = labelled(col0, head[1], label + 6).map((at) =>
    `<text class="col" data-at="${at}" x="${(at + 0.5) * cell}" y="${-WALL - 7}" text-anchor="middle">${col0 + at}</text>`);
  let grid = "";
  for (let at = 0, every = cell < 7 ? 5 : 1; at <= across; at += every) {
    grid += `M${at * cell} 0v${size}M0 ${at * cell}h${size}`;
  }
  const [before, after, span] = [-WALL / 2, size + WALL / 2, size + 2 * WALL];
  const walls = [
    row0 === 1 && `M${-WALL} ${before}h${span}`, row0 + across > n && `M${-WALL} ${after}h${span}`,
    col0 === 1 && `M${before} ${-WALL}v${span}`, col0 + across > n && `M${after} ${-WALL}v${span}`,
  ].filter(Boolean).join("");
  // A wrong snake's cells may lie apart, and are then drawn as dots.
  const joins = (at, other) => inOrder && other && near(other) && Math.abs(at[0] - other[0]) + Math.abs(at[1] - other[1]) === 1;
  const path = body.map((at, age) => {
    const isAlone = body.length > 1 && !joins(at, body[age + 1]) && !joins(at, body[age - 1]);
    return near(at) ? (joins(at, body[age + 1]) ? "L" : "M") + place(at).join(" ") + (isAlone ? "h0" : "") : "";
  }).reverse().join("");
  const fruit = apples.filter(near).map((at) => `<use href="#apple" x="${at[1] - col0}" y="${at[0] - row0}"/>`);
  // A head beyond the board has only the wall's margin to lie in.
  const headScale = head.every((at) => at >= 1 && at <= n) ? 1 : Math.min(1, EDGE / cell);
  const crash = struck
    ? `<use class="crash" href="#crash" transform="translate(${kept(struck)}) scale(${clamp(cell * 0.7, 20, doing === "body" ? 120 : 36) / cell})"/>` : "";

  svg.setAttribute("width", left + size + EDGE);
  svg.setAttribute("height", top + size + EDGE);
  svg.innerHTML = `<defs>${shapes}</defs><g transform="translate(${left} ${top})">
    ${rows.join("")}${cols.join("")}<path class="grid" d="${grid}"/><path class="wall" d="${walls}"/>
    <g transform="scale(${cell}) translate(.5 .5)">
    <svg x="-.5" y="-.5" width="${across}" height="${across}" viewBox="-.5 -.5 ${across} ${across}">
    <g class="apples">${fruit.join("")}</g>
    <path class="body" d="${path}" ${inOrder ? 'marker-start="url(#onward)" marker-mid="url(#onward)"' : ""}/></svg>
    <g class="head" transform="translate(${kept(head)}) rotate(${90 * heading}) scale(${headScale})">
    ${cell < 14 ? '<circle class="ring" r="1.9"/>' : ""}<use href="#head"/></g>${crash}</g></g>`;
}
