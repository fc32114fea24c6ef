// Sends forms, and keeps the page as the server draws it. Every sentence and every rule is the server's.

const DOUBLE_CLICK_MS = 500;
const SILENCE_MS = 6000;
const RETRY_MS = 500;

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const shown = () => $("#board").dataset;

// Drawing

// Changes only what differs, so that the focus, the scrolling and what is half typed all stay.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const olds = [...old.childNodes].filter((node) => node.id !== "error");
  const freshes = [...fresh.childNodes];
  freshes.forEach((node, at) => (olds[at] ? morph(olds[at], node) : old.append(node)));
  olds.slice(freshes.length).forEach((node) => node.remove());
}

function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.title = fresh.title;
  document.documentElement.lang = fresh.documentElement.lang;
  morph($("#board"), fresh.querySelector("#board"));
  showPick();
}

function clearError() {
  $("#error")?.remove();
  for (const field of $$("[aria-invalid]")) field.ariaInvalid = null;
}

// Beside its field if it has one, and otherwise where the answers are.
function showError(text, field, place = field?.closest(".field") ?? $("#answer") ?? $("main")) {
  clearError();
  const error = Object.assign(document.createElement("p"), { id: "error", role: "alert", textContent: text });
  place.append(error);
  if (field) {
    field.ariaInvalid = true;
    field.setAttribute("aria-describedby", "error");
    field.focus();
  }
  error.scrollIntoView({ block: "nearest" });
}

// A card: the rating, then the player

let pick = null;
const picked = () => $$("button.rating").find((each) => each.id === pick);

function showPick() {
  const rating = picked();
  document.body.classList.toggle("picking", Boolean(rating));
  for (const each of $$("button.rating")) each.ariaPressed = each === rating;
  if (!rating) return;
  $("#pick-place").textContent = rating.dataset.place;
  $("#pick-pays").textContent = rating.title;
}

function setPick(rating) {
  const before = picked();
  pick = rating?.id;
  clearError();
  showPick();
  (rating ? $("button.player") : before)?.focus({ preventScroll: true });
}

// Sending

let sent = Promise.resolve();
let sending = 0;
let answers = 0;

function ask([question, ...lines]) {
  const dialog = $("#question");
  $("#question h2").textContent = question;
  $("#question div").replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

async function post(form, url, fields) {
  const response = await fetch(url, { method: "POST", body: fields });
  const body = await response.text();
  if (response.ok) {
    draw(body);
    form.reset();
    return history.replaceState(null, "", `/${shown().page}`);
  }
  const isJson = response.headers.get("content-type") === "application/json";
  const { question, error, field } = isJson ? JSON.parse(body) : { error: body };
  if (question) {
    if (!(await ask(question))) return "auto" in form.dataset && form.reset();
    fields.set("sure", "yes");
    return post(form, url, fields);
  }
  if (response.status === 409) {
    draw(await currentPage());
    return showError(error);
  }
  showError(error, field ? form.elements.namedItem(field) : form.querySelector(".field [name]:not([type=hidden])"));
}

// One at a time, so that a quick banker's second move waits for the answer to the first.
function send(form, button) {
  const fields = new URLSearchParams(new FormData(form, button));
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (form.id === "play") {
    const rating = picked();
    if (!rating) return showError(form.dataset.hint, null, $(".bank"));
    fields.set("country", rating.dataset.country);
    fields.set("category", rating.dataset.category);
    setPick(null);
  }
  clearError();
  sending++;
  sent = sent
    .then(() => {
      fields.set("revision", shown().revision);
      fields.set("page", form.dataset.next ?? shown().page);
      return post(form, url, fields);
    })
    .catch(() => showError($("#lost").dataset.unsent))
    .finally(() => (sending--, answers++));
}

document.addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  if (!("auto" in event.target.dataset)) send(event.target, event.submitter);
});

document.addEventListener("input", clearError);
document.addEventListener("change", ({ target: { form } }) => {
  if (form && "auto" in form.dataset) send(form);
});

// The answer can beat the second half of a double click, which would then hit whatever has taken the first one's place.
let lastClick = { timeStamp: -Infinity };
function isEcho(click) {
  const byKey = click.detail === 0;
  const samePlace = byKey
    ? click.target === lastClick.target
    : Math.hypot(click.x - lastClick.x, click.y - lastClick.y) < 10;
  return click.detail > 1 || (samePlace && click.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS);
}

document.addEventListener("click", (event) => {
  if (shown().page === "tv") return void document.documentElement.requestFullscreen();
  const button = event.target.closest("button");
  if (isEcho(event) && lastClick.onButton) return event.preventDefault();
  const { x, y, target, timeStamp } = event;
  lastClick = { x, y, target, timeStamp, onButton: Boolean(button) };
  if (target.id === "error") clearError();
  if (button?.matches(".rating")) setPick(button.id === pick ? null : button);
  if (button?.id === "unpick") setPick(null);
});

// The keyboard: arrows and initials move in the index, a digit is a player, and Enter goes on to the next die.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  const dice = $$("#dice input");
  if (key === "Enter" && dice.slice(0, -1).includes(target)) {
    event.preventDefault();
    return dice[dice.indexOf(target) + 1].focus();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select, textarea, dialog *")) return;
  if (key === "Escape") return setPick(null);
  if (picked() && /^[1-9]$/.test(key)) return $$("button.player")[key - 1]?.click();
  const inPlayers = target.matches(".player");
  const buttons = $$(inPlayers ? "button.player" : "button.rating");
  const at = buttons.indexOf(target);
  const row = inPlayers ? 1 : 4;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[key];
  const ahead = [...(at < 0 ? [] : buttons.slice(at + row)), ...buttons].filter((_, nr) => nr % row === 0);
  const next = step
    ? buttons[at < 0 ? 0 : at + step]
    : ahead.find((each) => each.dataset.country?.[0].toLowerCase() === key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// Following the game

let stream, timer, refreshing;

async function currentPage() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function refresh() {
  const before = answers;
  refreshing = true;
  const html = await currentPage().catch(() => null);
  refreshing = false;
  if (!html || sending || answers !== before) return; // it may be older than an answer
  draw(html);
}

function lose() {
  $("#lost").hidden = false;
  stream.close();
  after(RETRY_MS, listen);
}

function after(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

// A browser has only six connections to share, so a hidden tab gives up its own.
function listen() {
  stream?.close();
  clearTimeout(timer);
  if (document.hidden) return;
  navigator.wakeLock?.request().catch(() => {});
  stream = new EventSource("/events");
  stream.onerror = () => after(RETRY_MS, lose); // leaving the page is an error too
  stream.onmessage = ({ data }) => {
    $("#lost").hidden = true;
    after(SILENCE_MS, lose);
    if (data !== shown().stamp && !sending && !refreshing) refresh();
  };
  after(SILENCE_MS, lose);
}

document.addEventListener("visibilitychange", listen);
if (location.search.includes("lang=")) history.replaceState(null, "", location.pathname);
showPick();
listen();
