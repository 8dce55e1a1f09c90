// The replay page. It follows table.js.

const { cards, frames, texts, ending, why, buried } = JSON.parse(byId("game").textContent);
const PLAY_MILLISECONDS = 900;

let current = moveInAddress();
let timer = null;
let retry = null;

// The address keeps the place, since a phone discards the tab while its player is in the card app.
// It has the number of the move that the caption shows.
function moveInAddress() {
  const next = Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 1);
  return Math.max(0, Math.min(texts.length, next - 1));
}

// Safari refuses more than 100 changes of address in 10 s, which a held key would make.
function keepPlace() {
  try {
    history.replaceState(null, "", `#move=${current + 1}`);
  } catch {
    clearTimeout(retry);
    retry = setTimeout(keepPlace, 1000);
  }
}

setTable(cards, frames[0].columns.length);
const entries = texts.map((text, index) => {
  const button = add(add(byId("moves"), "li"), "button", "", text);
  button.dataset.number = index + 1;
  button.onclick = () => jump(index, false);
  return button;
});

// The list holds still under a pointer, or the second click of a pair would hit another move.
function drawControls(centre = true) {
  const atEnd = current === texts.length;
  byId("next").textContent = atEnd ? ending : `${current + 1} of ${texts.length}: ${texts[current]}`;
  byId("slider").value = current;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = atEnd;
  byId("play").textContent = timer ? "Pause" : "Play";
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (atEnd) return;
  entries[current].setAttribute("aria-current", "step");
  if (centre) list.scrollTop = entries[current].offsetTop - (list.clientHeight - entries[current].offsetHeight) / 2;
}

function show(index, centre) {
  const before = current;
  current = Math.max(0, Math.min(texts.length, index));
  if (current === texts.length) pause();
  drawControls(centre); // first, since a long caption takes room from the table
  drawTable(frames[current], Math.abs(current - before) === 1 ? frames[Math.min(current, before)].moving : []);
  keepPlace();
}

function pause() {
  clearInterval(timer);
  timer = null;
}

function jump(index, centre) {
  pause();
  show(index, centre);
}

function togglePlay() {
  if (timer) return jump(current);
  timer = setInterval(() => show(current + 1), PLAY_MILLISECONDS);
  show(current === texts.length ? 0 : current + 1);
}

const redrawAtOnce = () => drawAtOnce(frames[current]);
const actions = {
  first: () => jump(0),
  back: () => jump(current - 1),
  play: togglePlay,
  forward: () => jump(current + 1),
  last: () => jump(texts.length),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowUp: actions.back,
  " ": () => texts.length && actions.play(),
  ArrowRight: actions.forward,
  ArrowDown: actions.forward,
  End: actions.last,
  f: () => byId("peek").click(),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").max = texts.length;
byId("slider").oninput = (event) => jump(Number(event.target.value));
byId("peek").onchange = redrawAtOnce;
byId("peek-label").hidden = !frames[0].stock.length && !frames[0].hidden.some(Boolean);
document.onkeydown = (event) => {
  // Space presses the control that has the focus, as on any page.
  const onControl = event.key === " " && event.target.matches("button, #peek");
  if (!keys[event.key] || onControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
frames[0].columns.forEach((column, index) =>
  column.slice(0, buried[index] ?? 0).forEach((number) => faces[number].classList.add("buried")));
byId("why").textContent = why ? why + (buried.some(Boolean) ? " Those are shaded." : "") : "";
document.body.classList.toggle("no-line", !texts.length);
window.onhashchange = () => jump(moveInAddress());
new ResizeObserver(redrawAtOnce).observe(table);
drawControls();
redrawAtOnce();
