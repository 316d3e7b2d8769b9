// Takes the player's own keys, and leaves every other to the page or the notebook.

function listenForKeys(player, place, actions) {
  const keys = {
    " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.step, "[": actions.earlier,
    "]": actions.later, Home: actions.start, End: actions.crash,
    "+": actions.faster, "=": actions.faster, "-": actions.slower,
  };
  // On the window and on the way down, so as to come before a notebook's own shortcuts.
  addEventListener("keydown", (press) => {
    const path = press.composedPath(), [target] = path;
    const ours = path.includes(player) || (place !== "notebook" && target === document.body);
    const { key } = press, modified = press.ctrlKey || press.metaKey || press.altKey;
    if (!ours || modified || (press.shiftKey && (key.length > 1 || key === " "))) return;
    const forTheControl = target.matches("[type=number], select")
      ? key !== "Escape" && key !== "Tab"
      : target.matches("button") && (key === " " || key === "Enter");
    if (forTheControl || keys[key]) press.stopPropagation();
    if (forTheControl || !keys[key]) return;
    press.preventDefault();
    keys[key]();
  }, true);
}
