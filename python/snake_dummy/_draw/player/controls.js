// The player: one clock for its boards, and the controls that move it.

const WHOLE_BOARD = 100;
const AROUND_AN_EVENT = 3; // seconds played on each side, where the way between events is skipped
const READING_SPEED = 8;

function markup({ words, names, style, place }) {
  const button = (name) =>
    `<button name="${name}" ${words[`${name}_label`] ? `aria-label="${words[`${name}_label`]}"` : ""}>${words[name]}</button>`;
  const figures = names.map((name) =>
    `<figure><figcaption><b>${name}</b><div class="status"></div>${names[1] ? '<div class="left-out"></div>' : ""}</figcaption><svg role="img"></svg></figure>`);
  return `<style>${style}</style>
    <div class="player" tabindex="0" role="group" aria-label="${words.label}">
    <div class="boards">${figures.join("")}</div><div class="panel">
    <div class="track"><div class="marks"></div><input type="range" min="0" aria-label="${words.second}"></div>
    <div class="controls"><div class="buttons">${["start", "back", "play", "step", "crash"].map(button).join("")}</div>
    <div class="buttons">${button("earlier")}${button("later")}
    <label>${words.second} <input type="number" min="0"></label><select aria-label="${words.speed}"></select>
    ${button("follow")}</div></div>
    <div class="event" role="status"></div>
    <div class="keys">${place === "page" ? "" : `${words.click_first} `}${words.keys}</div></div></div>`;
}

function sliderMarks(kinds, last) {
  return Object.entries(kinds).flatMap(([kind, seconds]) =>
    [...new Set(seconds.map((second) => (100 * second / last).toFixed(1)))]
      .map((percent) => `<i class="${kind}" style="left:${percent}%"></i>`)).join("");
}

function makePlayer(host, setting) {
  const { n, part, unsteered, place, shapes, words } = setting, { say, status, leftOut, caption } = sentences(words);
  // A shadow root keeps its ids and styles apart from the page's, and from other players'.
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = markup(setting);
  const [player, event, slider, field, speed, play, follow] = [
    ".player", ".event", "[type=range]", "[type=number]", "select", "[name=play]", "[name=follow]",
  ].map((one) => root.querySelector(one));
  const games = setting.stories.map((story) => (story.moves ? itsTimeline : timeline)(story)), [right] = games;
  const last = Math.max(...games.map((game) => game.last));
  const events = [...new Set([0, part, unsteered, ...right.turns, ...right.meals, ...games.map((game) => game.last)])]
    .sort((one, other) => one - other);
  const skips = n > WHOLE_BOARD, largestCell = place === "notebook" ? 100 : 300;
  let second = part || unsteered, frame = null, size = 300, follows = skips || null;
  let skipped = 0; // seconds, just before the one that is shown

  const eventLine = (second, skipped) => {
    if (part > 0 && second === part) return words.parts;
    if (unsteered > 0 && second === unsteered) return words.stands_here;
    return [
      games[1] && `${setting.names[0]}:`,
      caption(right.at(second)),
      unsteered > 0 && second > unsteered && say("unsteered", { second: unsteered }),
      skipped > 0 && say("skipped", { seconds: skipped.toLocaleString("en") }),
    ].filter(Boolean).join(" ");
  };
  const draw = (wanted) => {
    slider.value = second = clamp(Math.floor(wanted) || 0, 0, last);
    root.querySelectorAll("figure").forEach((figure, index) => {
      const state = games[index].at(second), svg = figure.lastElementChild;
      drawBoard(svg, n, shapes, boardMetrics(n, size, follows, largestCell), state);
      svg.setAttribute("aria-label", (figure.querySelector(".status").textContent = status(state)));
      if (games[1]) figure.querySelector(".left-out").textContent = leftOut(state);
    });
    player.classList.toggle("parts", second > 0 && second === (part || unsteered));
    event.textContent = eventLine(second, skipped);
    follow.setAttribute("aria-pressed", Boolean(follows));
  };
  const show = (wanted, leapt = 0) => {
    skipped = leapt;
    draw(wanted);
    field.value = second;
  };
  const later = (than) => events.find((at) => at > than) ?? last;
  const earlier = (than) => events.findLast((at) => at < than) ?? 0;
  const onward = (seconds) => {
    if (!skips) return second + seconds;
    const next = later(second), idle = second - earlier(second + 1) >= AROUND_AN_EVENT;
    return Math.min(next, Math.max(second + seconds, idle ? next - AROUND_AN_EVENT : 0));
  };
  const pause = () => {
    cancelAnimationFrame(frame);
    frame = null;
    play.textContent = words.play;
    event.setAttribute("aria-live", "polite");
  };
  const resume = () => {
    if (second === last) show(0);
    play.textContent = words.pause;
    event.setAttribute("aria-live", "off");
    let before = null, owed = 0;
    const tick = (now) => {
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      owed += Math.min(0.25, (now - (before ?? now)) / 1000) * speed.value;
      before = now;
      if (owed >= 1) {
        const next = onward(Math.floor(owed));
        show(next, next - second > Math.floor(owed) + AROUND_AN_EVENT ? next - second - 1 : 0);
        // After a leap it waits for a second, in which that can be read.
        owed = skipped && speed.value <= READING_SPEED ? 1 - speed.value : owed % 1;
      }
      if (second === last || !host.isConnected) pause();
      else frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
  };
  const seek = (wanted) => { pause(); show(wanted); };
  const shiftSpeed = (by) => { speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1); };
  const actions = {
    start: () => seek(0), back: () => seek(second - 1), step: () => seek(second + 1),
    earlier: () => seek(earlier(second)), later: () => seek(later(second)), crash: () => seek(right.last),
    end: () => seek(last),
    play: () => (frame === null ? resume() : pause()),
    faster: () => shiftSpeed(1), slower: () => shiftSpeed(-1),
    follow: () => { follows = !follows; show(second); },
  };

  const played = skips ? Math.min(last, events.length * (2 * AROUND_AN_EVENT + 1)) : last;
  for (let rate = 1; rate <= Math.max(64, played); rate *= rate < 16 ? 2 : 4) {
    const usual = rate <= Math.max(1, Math.min(played / 8, skips ? READING_SPEED : Math.max(4, played / 30)));
    speed.add(new Option(`${rate.toLocaleString("en")}\u00d7`, rate, false, usual));
  }
  for (const button of root.querySelectorAll("button")) {
    button.onclick = (click) => {
      actions[button.name]();
      // After a mouse click, space should play rather than press the same button again.
      if (click.detail) player.focus({ preventScroll: true });
    };
  }
  slider.max = field.max = last;
  field.style.width = `${String(last).length + 5}ch`;
  field.onfocus = pause;
  field.onclick = () => field.select();
  // A second counts as soon as it is typed, so that no later key can discard it.
  field.oninput = () => { skipped = 0; if (field.value !== "") draw(Number(field.value)); };
  field.onblur = () => show(second);
  slider.oninput = () => seek(Number(slider.value));
  root.querySelector(".marks").innerHTML =
    sliderMarks({ turn: right.turns, meal: right.meals, part: [part, unsteered].filter(Boolean) }, last);
  listenForKeys(host, player, place, actions);

  const statuses = games.map((game) => [0, part, game.last - 1, game.last, last, last + 1].map((at) => status(game.at(at))));
  const lines = [unsteered, right.turns.at(-1), right.meals.at(-1), right.last - 1, right.last]
    .map((at) => eventLine(at ?? 0, skips ? last : 0));
  const resizes = new ResizeObserver(() => requestAnimationFrame(refit));
  let fitted = "", pane = null;
  const refit = () => {
    // A pane that is split may change only its height, and then the player's own size stays.
    if (!pane && (pane = paneOf(host))) resizes.observe(pane);
    const space = `${host.clientWidth} ${visibleHeight(host, place)}`;
    if (!host.clientWidth || space === fitted) return;
    fitted = space;
    follow.hidden = skips || n <= 7;
    fit(host, player, place, statuses, lines, (pixels) => {
      size = pixels;
      follows ??= boardMetrics(n, size, false, largestCell).cell < 6;
      draw(second);
    });
  };
  show(second);
  refit();
  resizes.observe(host);
  addEventListener("resize", refit);
}

function upgrade(id, setting, tries = 40) {
  const hosts = [...document.querySelectorAll(`#${id}`)].filter((host) => !host.shadowRoot);
  hosts.forEach((host) => makePlayer(host, setting));
  // A notebook may run the script just before it puts the output on the page.
  if (!hosts.length && tries) setTimeout(() => upgrade(id, setting, tries - 1), 50);
}
