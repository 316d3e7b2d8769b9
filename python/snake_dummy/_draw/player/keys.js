// While the field has the focus, it has every key that types or edits. Otherwise the player takes its
// own keys. Every other, such as Ctrl+S, is left to the page or the notebook.

const EDITING_LETTERS = /^[acvxyz]$/i;
// Any other character is dropped. To drop one of these would join the digits round it: 12.7 to 127.
const NO_PART_OF_A_NUMBER = /^[^\d.,e+-]$/i;

// On a Korean or Russian keyboard, a shortcut goes by the Latin letter in its key's place.
const latinLetter = ({ key, code }) => (/^[a-z]$/i.test(key) ? key : /^Key([A-Z])$/.exec(code)?.[1]);

function listenForKeys(host, player, place, actions) {
  const keys = {
    " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.step, "[": actions.earlier,
    "]": actions.later, Home: actions.start, End: actions.end,
    "+": actions.faster, "=": actions.faster, "-": actions.slower,
  };
  const inTheField = (press, isPlain) => {
    const letter = latinLetter(press);
    if (!isPlain && letter && !EDITING_LETTERS.test(letter)) return;
    press.stopPropagation();
    const leaves = press.key === "Enter" || press.key === "Escape";
    if (leaves) player.focus({ preventScroll: true });
    if (leaves || (isPlain && NO_PART_OF_A_NUMBER.test(press.key))) press.preventDefault();
  };
  const elsewhere = (press, target) => {
    const { key } = press;
    if (key === "Escape" || key === "Tab" || (press.shiftKey && (key.length > 1 || key === " "))) return;
    const pressesAButton = target.matches("button") && (key === " " || key === "Enter");
    if (keys[key] || pressesAButton || target.matches("select")) press.stopPropagation();
    if (!keys[key] || pressesAButton) return;
    press.preventDefault();
    keys[key]();
  };

  // On the window and on the way down, so as to come before a notebook's own shortcuts.
  addEventListener("keydown", (press) => {
    const path = press.composedPath(), [target] = path;
    // Only on a page of its own does it take keys without the focus: elsewhere they scroll.
    if (!path.includes(player) && !(place === "page" && target === document.body)) return;
    const isPlain = !press.ctrlKey && !press.metaKey && !press.altKey;
    if (target.matches("[type=number]")) inTheField(press, isPlain);
    else if (isPlain) elsewhere(press, target);
  }, true);

  // A notebook turns its own keys off and on as the focus enters and leaves a field. It cannot see
  // the focus move within a shadow root, so it is told.
  player.addEventListener("focusin", ({ relatedTarget }) => {
    if (player.contains(relatedTarget)) host.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
  });
}
