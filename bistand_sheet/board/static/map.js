// The world map. In play, a tap on a country brings out its four ratings, and index.js does the rest.
// In a set-up, a tap puts a country in the list or takes it out.

const TYPING_PAUSE_MS = 300;
const NEAR_ENOUGH_PX = 16;

let openCountry = null;
let isZoomed = false;
let centredSea = null;

const placeOf = (country) => $$("button.place").find((place) => place.dataset.land === country);
const centreOf = (element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
};
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const nearest = (elements, cost) => elements.map((each) => [cost(each), each]).sort(([a], [b]) => a - b)[0]?.[1];

function showCountry() {
  if (!placeOf(openCountry)) openCountry = null;
  for (const dock of $$("[data-dock]")) dock.hidden = dock.dataset.dock !== openCountry;
  for (const part of $$("#map [data-land]")) part.classList.toggle("open", part.dataset.land === openCountry);
  for (const place of $$("button.place")) place.setAttribute("aria-expanded", place.dataset.land === openCountry);
}

function openDock(country) {
  setPick(null);
  const before = placeOf(openCountry);
  openCountry = country;
  showCountry();
  const dock = $("[data-dock]:not([hidden])");
  (dock?.querySelector(".primary, .layer") ?? dock?.querySelector(".rating") ?? before)?.focus({ preventScroll: true });
  dock?.scrollIntoView({ block: "nearest" });
}

// A map that is wider than its window begins at Africa.
function showZoom() {
  const sea = $("#sea");
  isZoomed &&= Boolean($("#zoom"));
  sea?.classList.toggle("zoomed", isZoomed);
  $("#zoom")?.setAttribute("aria-pressed", isZoomed);
  if (sea && sea !== centredSea) sea.scrollTo(0.46 * (sea.scrollWidth - sea.clientWidth), 0.6 * (sea.scrollHeight - sea.clientHeight));
  centredSea = sea;
}

// Fitting the list. The program reads the first page's field, and draws the map that goes with it.

function fitList(tap = "") {
  inTurn(async () => {
    const field = $("#start #countries");
    if (!field) return;
    const countries = field.value;
    const response = await request("GET", withLanguage(`/${shown().page}?${new URLSearchParams({ countries, tap })}`));
    const fit = response.status === 200 && parse(response.text).getElementById("fit");
    if (!fit || !field.isConnected || field.value !== countries) return;
    Idiomorph.morph($("#fit"), fit, { callbacks: MORPHING });
    showZoom();
    if (!tap) return;
    field.value = fit.dataset.text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function followTheField() {
  const field = $("#start #countries");
  if (field && field.value !== $("#fit").dataset.text) fitList();
}

// A tap in the sea goes to an island that is near.
function tappedCode(event) {
  const islands = $$("#fit .lands path").filter((land) => distance(centreOf(land), event) < NEAR_ENOUGH_PX);
  return (event.target.closest("[data-code]") ?? nearest(islands, (land) => distance(centreOf(land), event)))?.dataset.code;
}

function tapInSetUp(code) {
  if ($("#start")) return fitList(code);
  $("#tap").elements.code.value = code;
  $("#tap").requestSubmit();
}

let typingPause;
document.addEventListener("input", ({ target }) => {
  if (target.id !== "countries") return;
  clearTimeout(typingPause);
  typingPause = setTimeout(followTheField, TYPING_PAUSE_MS);
});

document.addEventListener("board:drawn", () => {
  showCountry();
  showZoom();
  followTheField();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#zoom")) {
    [isZoomed, centredSea] = [!isZoomed, null];
    showZoom();
  } else if (target.closest("#fit .sea")) {
    const code = event.detail < 2 && tappedCode(event);
    if (code) tapInSetUp(code);
  } else if (target.closest("#board:not(.tv) #map :is(.sea, .place)")) {
    openDock(target.closest("[data-land]")?.dataset.land ?? null);
  }
});

// The keyboard: arrows and initials move among the countries, and Escape goes one step back.

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function neighbourOnMap(from, key) {
  const places = $$("button.place");
  if (!HEADINGS[key]) {
    const ahead = [...places.slice(places.indexOf(from) + 1), ...places];
    return ahead.find((place) => place.dataset.land[0].toLowerCase() === key.toLowerCase());
  }
  if (!from.matches(".place, .ratings button")) return places[0];
  const [[east, south], start] = [HEADINGS[key], centreOf(from)];
  const forward = (other) => (centreOf(other).x - start.x) * east + (centreOf(other).y - start.y) * south;
  const ahead = (from.matches(".place") ? places : $$(".ratings:not([hidden]) button")).filter((other) => forward(other) > 1);
  return nearest(ahead, (other) => 2 * distance(centreOf(other), start) - forward(other));
}

function pressKeyOnMap(event) {
  const { key, target } = event;
  const isElsewhere = !$("button.place") || target.matches(".player, input, select, textarea, dialog *");
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
  if (key === "Escape" && !picked()) return openDock(null);
  const next = neighbourOnMap(target, key);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

// Before index.js lets go of the rating.
document.addEventListener("keydown", pressKeyOnMap, { capture: true });
