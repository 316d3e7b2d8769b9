// Takes the player's own keys, and leaves every other to the page or the notebook.

function listenForKeys(player, place, actions) {
  const keys = {
    " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.step, "[": actions.earlier,
    "]": actions.later, Home: actions.start, End: actions.crash,
    "+": actions.faster, "=": actions.faster, "-": actions.slower,
  };
  // What a control needs for itself. Any other key of the player's works there too.
  const isForTheControl = (target, { key, ctrlKey, metaKey }) => {
    if (ctrlKey || metaKey) return target.matches("[type=number]") && /^[acvxyz]$/i.test(key);
    if (target.matches("[type=number]")) return /^(\d|Enter|Backspace|Delete|ArrowUp|ArrowDown)$/.test(key) || (edited && key.length > 1);
    if (target.matches("select")) return ["Enter", "ArrowUp", "ArrowDown"].includes(key);
    return target.matches("button") && (key === " " || key === "Enter");
  };
  // While a number is being typed, the arrows, Home and End move the caret.
  let edited = false;
  player.addEventListener("input", ({ target }) => { edited = target.matches("[type=number]"); });
  for (const name of ["change", "focusout"]) player.addEventListener(name, () => { edited = false; });

  // On the window and on the way down, so as to come before a notebook's own shortcuts.
  addEventListener("keydown", (press) => {
    const path = press.composedPath(), [target] = path, { key } = press;
    // Only on a page of its own does it take keys without the focus: elsewhere they scroll.
    if (!path.includes(player) && !(place === "page" && target === document.body)) return;
    if (key === "Escape" || key === "Tab" || press.altKey || (press.shiftKey && (key === "Enter" || key === " "))) return;
    if (isForTheControl(target, press)) return press.stopPropagation();
    const isPlain = !press.ctrlKey && !press.metaKey && !(press.shiftKey && key.length > 1);
    if (isPlain && (keys[key] || target.matches("[type=number], select"))) press.stopPropagation();
    if (!isPlain || !keys[key]) return;
    press.preventDefault();
    keys[key]();
  }, true);
}
