// From a story, as story.py describes it, to the state at any second. It knows no rules.

const DIRECTIONS = ["right", "down", "left", "up"];
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function timeline({ legs: packed, apples, lengths, headOnly, end }) {
  const cellOn = (leg, second) =>
    leg.cell.map((at, axis) => at + STEPS[leg.heading][axis] * (second - leg.time));
  let time = 0, cell = [1, 1], heading = 0;
  const legs = packed.map((run) => {
    if (Array.isArray(run)) return { time: ++time, cell: (cell = run), heading, jumped: true };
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
    const length = lengths
      ? lengths.findLast(([since]) => since <= moves)?.[1] ?? 1
      : 1 + apples.length - left.length;
    let index = legs.findLastIndex((leg) => leg.time <= moves);
    const { heading, time } = legs[index];
    const events = meals.includes(second) ? ["ate"] : [];
    if (index && time === second) events.push((legs[index - 1].heading + 1) % 4 === heading ? "D" : "L");
    const body = [];
    for (let age = 0; age < clamp(length, 1, moves + 1); age++) {
      while (legs[index].time > moves - age) index--;
      body.push(cellOn(legs[index], moves - age));
    }
    const doing = crashed || (wanted > second ? "unseen" : DIRECTIONS[heading]);
    const struck = crashed ? end.cell : null;
    return { second, struck, apples: left, body, length: headOnly ? null : length, heading, events, doing };
  }
  return { at, last: end.time, meals, turns: legs.slice(1).map((leg) => leg.time) };
}

function sentences(words) {
  const say = (key, values) => words[key].replace(/{(\w+)}/g, (_, name) => values[name]);
  const cell = (pair) => ({ cell: pair && `(${pair.join(", ")})` });
  return {
    say,
    status: ({ second, length, doing, struck }) =>
      say(length === null ? "status_without_length" : "status", { second, length, doing: say(doing, cell(struck)) }),
    caption: ({ second, struck, doing, body, events }) => say("sentence", {
      events: struck ? say(doing, cell(struck))
        : [say(second ? "moved" : "starts", cell(body[0])), ...events.map((key) => words[key])].join(", "),
    }),
  };
}
