// The replay's player. It knows no rules: the story gives the head's straight runs, the second at
// which each apple is eaten, and the crash. It redraws the picture that svg.py made of the crash.

const DIRECTIONS = ["right", "down", "left", "up"];
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

const CONTROLS = `
<style>
  .player { display: inline-block; max-width: 100%; border: 1px solid #c9cfc2; border-radius: 8px;
    background: #fbfaf5; color: #1d2433; color-scheme: light; text-align: left;
    font: 14px/1.3 Helvetica, Arial, sans-serif; }
  .player:focus-visible { outline: 2px solid #1f9d63; }
  .player > svg { display: block; max-width: 100%; height: auto; max-height: 85vh; }
  .panel { padding: 0 14px 12px; width: 0; min-width: 100%; box-sizing: border-box; }
  .event { min-height: 1.3em; text-align: center; }
  .buttons { display: flex; flex-wrap: wrap; gap: 5px; justify-content: center; }
  button, select { font: inherit; color: inherit; background: #fff; border: 1px solid #8a93a3;
    border-radius: 5px; padding: 4px 8px; cursor: pointer; }
  button:hover { background: #e9f5ee; }
  [name=play] { width: 4.6em; background: #0b3d2c !important; color: #fff; }
  input { display: block; width: 100%; margin: 8px 0; accent-color: #1f9d63; }
</style>
<div class="player" tabindex="0" role="group" aria-label="Snake replay">
  <div class="panel">
    <div class="event" role="status"></div>
    <input type="range" min="0" value="0" aria-label="Second">
    <div class="buttons">
      <button name="start" title="To second 0 (Home)">Start</button>
      <button name="back" title="One second back (left arrow)">Back</button>
      <button name="play" title="Play or pause (space)">Play</button>
      <button name="step" title="One second on (right arrow)">Step</button>
      <button name="crash" title="To the crash (End)">Crash</button>
      <select aria-label="Speed" title="Seconds of the game per second (+ and -)"></select>
    </div>
  </div>
</div>`;

// Gives a function from a second to the state of the game then.
function timeline(story) {
  let time = 0, cell = [1, 1];
  const cellOn = (leg, second) =>
    leg.cell.map((at, axis) => at + STEPS[leg.heading][axis] * (second - leg.time));
  const legs = story.legs.map((packed) => {
    const leg = { time, cell, heading: packed % 4 };
    time += Math.floor(packed / 4);
    cell = cellOn(leg, time);
    return leg;
  });
  return (second) => {
    const crashed = second === story.end.time;
    const moves = second - crashed;
    const apples = story.apples.filter(([, , eaten]) => !eaten || eaten > moves);
    const length = 1 + story.apples.length - apples.length;
    let index = legs.findLastIndex((leg) => leg.time <= moves);
    const { heading } = legs[index];
    const events = [];
    if (story.apples.some(([, , eaten]) => eaten && eaten === second)) events.push("ate an apple");
    if (index && legs[index].time === second) {
      events.push((legs[index - 1].heading + 1) % 4 === heading ? "turned right (D)" : "turned left (L)");
    }
    const body = [];
    for (let age = 0; age < length; age++) {
      if (legs[index].time > moves - age) index--;
      body.push(cellOn(legs[index], moves - age));
    }
    return { second, crashed, apples, body, heading, events };
  };
}

function draw(svg, story, { second, crashed, apples, body, heading, events }) {
  const { n, side, end } = story;
  const one = (name) => svg.querySelector(`.${name}`);
  const all = (name) => svg.querySelectorAll(`.${name}`);
  const show = (element, shown) => element.setAttribute("visibility", shown ? "visible" : "hidden");
  const [top, left] = body[0].map((at) => Math.max(1, Math.min(at - (side >> 1), n - side + 1)));
  const near = ([row, col]) =>
    row >= top - 1 && row <= top + side && col >= left - 1 && col <= left + side;
  const place = ([row, col]) => `${col - left} ${row - top}`;

  const segments = body.map((cell, age) =>
    near(cell) ? (body[age + 1] && near(body[age + 1]) ? "L" : "M") + place(cell) : "");
  one("body").setAttribute("d", segments.reverse().join(""));
  one("head").setAttribute("transform", `translate(${place(body[0])}) rotate(${90 * heading})`);
  one("apples").innerHTML = apples.filter(near)
    .map(([row, col]) => `<use href="#apple" x="${col - left}" y="${row - top}"/>`).join("");
  show(one("crash"), crashed);
  [top === 1, top + side > n, left === 1, left + side > n]
    .forEach((seen, wall) => show(all("wall")[wall], seen));
  for (const label of all("row")) label.textContent = top + Number(label.dataset.at);
  for (const label of all("col")) label.textContent = left + Number(label.dataset.at);
  if (side < n) {
    one("where").textContent =
      `rows ${top}-${top + side - 1}, columns ${left}-${left + side - 1} of ${n}`;
  }

  const struck = end.cause === "wall" ? "the wall" : "its own body";
  const crash = `crashed into ${struck} at (${end.cell.join(", ")})`;
  one("status").textContent = svg.querySelector("title").textContent =
    `second ${second}, length ${body.length}: ${crashed ? crash : `heading ${DIRECTIONS[heading]}`}`;
  if (crashed) return `The snake ${crash}.`;
  const move = `${second ? "moved to" : "starts at"} (${body[0].join(", ")})`;
  return `The snake ${[move, ...events].join(", ")}.`;
}

function makePlayer(host, story) {
  const picture = atob(host.querySelector("img").src.split(",")[1]);
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  // A shadow root keeps its ids and styles apart from the page's, and from other players'.
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = CONTROLS;
  const [player, event, scrubber, speed, play] =
    [".player", ".event", "input", "select", "[name=play]"].map((part) => root.querySelector(part));
  player.prepend(svg);

  const stateAt = timeline(story), last = story.end.time;
  let second = 0, frame = null;
  const show = (wanted) => {
    scrubber.value = second = Math.max(0, Math.min(last, wanted));
    event.textContent = draw(svg, story, stateAt(second));
  };
  const pause = () => {
    cancelAnimationFrame(frame);
    frame = null;
    play.textContent = "Play";
    event.setAttribute("aria-live", "polite");
  };
  const resume = () => {
    if (second === last) show(0);
    play.textContent = "Pause";
    event.setAttribute("aria-live", "off");
    let before = null, owed = 0;
    const tick = (now) => {
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      owed += Math.min(0.25, (now - (before ?? now)) / 1000) * speed.value;
      before = now;
      if (owed >= 1) show(second + Math.floor(owed));
      owed %= 1;
      if (second === last || !host.isConnected) pause();
      else frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
  };
  const seek = (wanted) => { pause(); show(wanted); };
  const shiftSpeed = (by) => {
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  };

  for (let rate = 1; rate <= Math.max(64, last); rate *= rate < 16 ? 2 : 4) {
    speed.add(new Option(`${rate.toLocaleString("en")}\u00d7`, rate, false, rate <= Math.max(4, last / 30)));
  }
  const actions = {
    start: () => seek(0),
    back: () => seek(second - 1),
    play: () => (frame === null ? resume() : pause()),
    step: () => seek(second + 1),
    crash: () => seek(last),
  };
  const keys = {
    Home: actions.start, ArrowLeft: actions.back, " ": actions.play, ArrowRight: actions.step,
    End: actions.crash, "+": () => shiftSpeed(1), "=": () => shiftSpeed(1), "-": () => shiftSpeed(-1),
  };
  for (const button of root.querySelectorAll("button")) {
    button.onclick = (click) => {
      actions[button.name]();
      // After a mouse click, space should play rather than press the same button again.
      if (click.detail) player.focus({ preventScroll: true });
    };
  }
  scrubber.max = last;
  scrubber.oninput = () => seek(Number(scrubber.value));
  player.onkeydown = (press) => {
    const ownKey = press.key === " " && press.target.matches("button, select");
    if (!keys[press.key] || press.ctrlKey || press.metaKey || press.altKey) return;
    press.stopPropagation();
    if (ownKey) return;
    press.preventDefault();
    keys[press.key]();
  };
  host.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys for itself
  show(0);
}

function upgrade(id, story, tries = 40) {
  const hosts = [...document.querySelectorAll(`#${id}`)].filter((host) => !host.shadowRoot);
  hosts.forEach((host) => makePlayer(host, story));
  // A notebook may run the script just before it puts the output on the page.
  if (!hosts.length && tries) setTimeout(() => upgrade(id, story, tries - 1), 50);
}
