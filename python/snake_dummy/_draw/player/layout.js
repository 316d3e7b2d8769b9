// Shares the space between the boards and the controls.

const PANEL_BESIDE = 330, GAP = 12;

const paneOf = (host) => host.closest(".jp-WindowedPanel-outer, .jp-Notebook");

function visibleHeight(host, place) {
  if (place === "page") return innerHeight - 20;
  if (place === "report") return Math.min(innerHeight - 20, Math.max(560, innerHeight * 0.62));
  // A frame that grows with its content, as Colab's does, tells nothing of the screen.
  const height = paneOf(host)?.clientHeight || (self === top ? innerHeight : screen.availHeight * 0.6);
  return Math.min(height - 40, 680);
}

// Puts the controls below the boards or beside them, whichever leaves the boards larger.
// `draw(size)` draws boards of that many pixels. The heights that it sets keep the buttons still.
function fit(host, player, place, longestStatuses, longestEvents, draw) {
  const figures = [...player.querySelectorAll("figure")], panel = player.querySelector(".panel");
  const height = visibleHeight(host, place), width = host.clientWidth - 8;
  const measure = (beside) => {
    player.classList.toggle("beside", beside);
    const event = panel.querySelector(".event");
    event.style.minHeight = "";
    for (event.textContent of longestEvents) {
      event.style.minHeight = `${Math.ceil(parseFloat(getComputedStyle(event).height))}px`;
    }
    const share = (width - (beside ? PANEL_BESIDE + GAP : 0) - GAP * (figures.length - 1)) / figures.length;
    const below = beside ? 0 : panel.offsetHeight;
    let size = Math.min(share, height - below), text = 0;
    figures.forEach((figure, index) => {
      figure.style.width = `${Math.min(share, Math.max(size, 420))}px`;
      const status = figure.querySelector(".status"), caption = status.parentElement;
      caption.style.height = "";
      for (status.textContent of longestStatuses[index]) text = Math.max(text, caption.offsetHeight);
    });
    figures.forEach((figure) => { figure.firstElementChild.style.height = `${text}px`; });
    return Math.min(share, height - below - text - 8);
  };
  const beside = width > PANEL_BESIDE + 200 && measure(true) > measure(false);
  draw(Math.max(130, measure(beside)));
}
