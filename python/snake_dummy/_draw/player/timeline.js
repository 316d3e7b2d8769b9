// From a story, as story.py describes it, to the state at any second. It knows no rules.

const DIRECTIONS = ["right", "down", "left", "up"];
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function timeline({ legs: packed, apples, end }) {
  const cellOn = (leg, second) =>
    leg.cell.map((at, axis) => at + STEPS[leg.heading][axis] * (second - leg.time));
  let time = 0, cell = [1, 1], heading = 0;
  const legs = packed.map((run) => {
    const leg = { time, cell, heading: (heading = run % 4) };
    time += Math.floor(run / 4);
    cell = cellOn(leg, time);
    return leg;
  });
  const meals = apples.map((apple) => apple[2]).filter(Boolean);

  function at(wanted) {
    const second = Math.min(wanted, end.time), crashed = second === end.time && end.cause;
    const moves = crashed ? second - 1 : second;
    const left = apples.filter(([, , eaten]) => !eaten || eaten > moves);
    const length = 1 + apples.length - left.length;
    let index = legs.findLastIndex((leg) => leg.time <= moves);
    const { heading, time } = legs[index];
    const events = meals.includes(second) ? ["ate"] : [];
    if (index && time === second) events.push((legs[index - 1].heading + 1) % 4 === heading ? "D" : "L");
    const body = [];
    for (let age = 0; age < length; age++) {
      while (legs[index].time > moves - age) index--;
      body.push(cellOn(legs[index], moves - age));
    }
    const doing = crashed || DIRECTIONS[heading];
    const struck = crashed ? end.cell : null;
    return { second, struck, apples: left, head: body[0], body, inOrder: true, length, heading, events, doing };
  }
  return { at, last: end.time, meals, turns: legs.slice(1).map((leg) => leg.time) };
}

// A solution's game. What was neither seen nor modelled is left out.
function itsTimeline({ moves, over, first, bodies, apples, inOrder }) {
  const last = moves.length - 1;
  const stepInto = (second) => STEPS.findIndex((step) =>
    second > 0 && step.every((by, axis) => moves[second - 1][axis] + by === moves[second][axis]));

  function at(wanted) {
    const second = Math.min(wanted, last), ended = over && second === last, lived = ended ? second - 1 : second;
    const [row, col, length] = moves[lived];
    const heading = [second + 1, second, lived].map((to) => (to <= last ? stepInto(to) : -1)).find((way) => way >= 0) ?? 0;
    const [body, fruit] = [bodies[lived - first], apples[lived - first]];
    const leftOut = [!body && length !== 1 && "body", !fruit && "apples"].filter(Boolean);
    return {
      second, length, heading, inOrder, leftOut, head: [row, col], body: body ?? [], apples: fruit ?? [],
      struck: ended ? moves[last].slice(0, 2) : null, doing: ended ? "ended" : wanted > last ? "unseen" : DIRECTIONS[heading],
    };
  }
  return { at, last };
}

function sentences(words) {
  const say = (key, values) => words[key].replace(/{(\w+)}/g, (_, name) => values[name]);
  const cell = (pair) => ({ cell: pair && `(${pair.join(", ")})` });
  return {
    say,
    status: ({ second, length, doing, struck }) =>
      say(length === null ? "status_without_length" : "status", { second, length, doing: say(doing, cell(struck)) }),
    leftOut: ({ leftOut = [] }) => leftOut.map((part) => words[`${part}_not_seen`]).join(", "),
    caption: ({ second, struck, doing, head, events }) => (struck
      ? say(`hit_${doing}`, cell(struck))
      : say([second ? "moved" : "starts", ...events].join("_"), cell(head))),
  };
}
