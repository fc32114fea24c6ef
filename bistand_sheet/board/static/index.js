// The need index of Bistandsspillet. A card is two taps: the rating, and then the player.

let pickId = null;
let tabStopId = null;

const picked = () => document.getElementById(pickId);

function showPick() {
  const rating = picked();
  if (!rating) pickId = null;
  $("#board").classList.toggle("picking", Boolean(rating));
  for (const other of $$(".rating[aria-pressed=true]")) other.setAttribute("aria-pressed", "false");
  if (!rating) return;
  rating.setAttribute("aria-pressed", "true");
  $("#pick-place").textContent = rating.dataset.place;
  $("#pick-pays").textContent = rating.title;
}

function setPick(rating) {
  const before = picked();
  pickId = rating?.id;
  showPick();
  (rating ? $("button.player") : before)?.focus({ preventScroll: true });
}

// The index is one stop for Tab: where the focus was last.
function showTabStop() {
  const stop = document.getElementById(tabStopId) ?? $("#index .grid button");
  for (const other of $$("#index .grid button[tabindex='0']")) other.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

document.addEventListener("board:drawn", () => {
  showPick();
  showTabStop();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches?.("#index .grid button")) return;
  tabStopId = target.id;
  showTabStop();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button.rating, #unpick");
  if (!button) return;
  const isRefused = event.defaultPrevented;
  if (!isRefused) clearRefusal();
  setPick(isRefused || button.id === "unpick" || button.id === pickId ? null : button);
  if (isRefused) button.focus();
});

function playCard(event) {
  const form = event.target;
  if (!form.matches("#play[data-hint]")) return;
  const rating = picked();
  if (!rating) {
    event.preventDefault();
    return refuse(form.dataset.hint);
  }
  form.elements.country.value = rating.dataset.country;
  form.elements.category.value = rating.dataset.category;
  setPick(null);
}

document.addEventListener("submit", playCard, { capture: true });
document.addEventListener("submit", ({ target }) => target.matches("#focus") && setPick(null));

// The keyboard: arrows and initials move in the index, and a digit is a player.

function neighbourInIndex(from, key) {
  const rows = $$("#index .grid tbody tr");
  const at = rows.indexOf(from.closest("tr"));
  const ahead = [...rows.slice(at + 1), ...rows];
  const initial = (row) => row.querySelector(".rating").dataset.country[0].toLowerCase();
  if (!key.startsWith("Arrow")) return ahead.find((row) => initial(row) === key.toLowerCase())?.querySelector("button");
  if (at < 0) return $("#index .grid button[tabindex='0']");
  const column = from.closest("th, td").cellIndex;
  if (key === "ArrowUp" || key === "ArrowDown") {
    const onward = key === "ArrowUp" ? rows.slice(0, at).reverse() : rows.slice(at + 1);
    return onward.map((row) => row.cells[column].querySelector("button")).find(Boolean);
  }
  const buttons = $$("#index .grid button");
  return buttons[buttons.indexOf(from) + (key === "ArrowLeft" ? -1 : 1)];
}

function neighbourAmongPlayers(from, key) {
  const players = $$("button.player");
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  return players[players.indexOf(from) + step];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isElsewhere = !$("button.rating") || target.matches("input, select, textarea, dialog *");
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
  if (key === "Escape") return setPick(null);
  if (picked() && /^[1-9]$/.test(key)) return $$("button.player")[key - 1]?.click();
  const next = target.matches(".player") ? neighbourAmongPlayers(target, key) : neighbourInIndex(target, key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
