// Sends forms, follows links, and keeps #board as the program draws it. Every sentence and every rule is the program's.
// The scripts are classic ones that share their names, in this order: idiomorph, host.js, fields.js, this, a game's own.
//
// A page needs only plain markup:
//
//   <a href="/log">            is fetched and drawn in place. With target or download, the host opens it
//   <a data-discard>           also forgets what is typed in its form
//   <a data-with-form>         takes what is typed in its form along, as a query
//   <form action="/do/loan">   is posted with `page` and `revision`. A refusal stands by its field, or else in #answer
//     data-next="log"          the page to show afterwards, if not this one
//     data-auto                is sent when a field is left or chosen, with no button
//     data-decides             decides the winner, so what is typed in it is saved before another game begins
//     data-repeatable          may be sent again while the same is on its way
//   <input data-renames="player">  what is done next to the form's hidden `player` is done to the new name
//   <button data-refusal="…">  says that at once, and does nothing else
//   autofocus                  gets the focus when it appears
//   id                         says what a row is, never where it stands. A control with none is known by its name and
//                              its form: the form's id, or else its action and hidden fields
//
// A field that differs from the markup has data-unsaved, and aria-invalid once it is refused. Escape puts it back.
// Enter goes on to the next field, and then to the buttons. It sends only a form of one field and one button.
// After each drawing, the document gets the event "board:drawn".

const POLL_MS = 250;
const SILENCE_MS = 6000;
const DOUBLE_CLICK_MS = 500;
const CHANGED_UNDER_THE_FINGER_MS = 1000;
const LONGEST_PRESS_MS = 1000;
const SMALLEST_PERCENT = 40;
const LEAVING_THE_GAME = ["/do/rematch", "/do/start", "/do/bring-back"];

const shown = () => $("#board").dataset;

// Addresses

function withLanguage(address, language = $("#board").lang) {
  const [path, query] = address.split("#")[0].split("?");
  const parameters = new URLSearchParams(query);
  if (language) parameters.set("lang", language);
  else parameters.delete("lang");
  return parameters.toString() ? `${path}?${parameters}` : path;
}

const here = () => withLanguage(host.address(), "");

// Drawing

let isDrawing = false;

const MORPHING = {
  beforeNodeMorphed(old, fresh) {
    if (old.id === "host-controls" || old.isEqualNode(fresh)) return false;
    if (drafts.has(old.id) && old.matches(TEXT)) old.defaultValue = fresh.defaultValue;
  },
  // Setting a value, even to put it back, would move the caret.
  beforeAttributeUpdated: (name, element) => !(name === "value" && drafts.has(element.id)),
  beforeNodeRemoved: (node) => node !== refusal?.message,
};

function parse(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  identifyControls(page);
  return page;
}

function draw(page) {
  const { revision, view } = shown();
  const focusPath = pathTo(document.activeElement);
  const autofocus = $("main [autofocus]");
  isDrawing = true;
  Idiomorph.morph($("#board"), page.getElementById("board"), { callbacks: MORPHING });
  document.title = page.title;
  document.documentElement.lang = $("#board").lang;
  showDrafts();
  if (refusal?.fieldId || revision === shown().revision) placeRefusal();
  else clearRefusal();
  showAnswersAge();
  document.dispatchEvent(new Event("board:drawn"));
  if (view !== shown().view) arrive();
  else if ($("main [autofocus]") && $("main [autofocus]") !== autofocus) $("main [autofocus]").focus();
  else keepFocus(focusPath);
  isDrawing = false;
}

const pathTo = (element) => (element?.closest("#board") ? [element, ...pathTo(element.parentElement)] : []);

function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// If the control has gone, the focus goes to what was around it, so that Tab goes on from there.
function keepFocus(path) {
  const survivors = path.map((element) => (element.isConnected ? element : document.getElementById(element.id)));
  const nearest = survivors.find((element) => element && !element.disabled && element.getClientRects().length);
  if (nearest && nearest !== document.activeElement) focusOn(nearest);
}

function arrive() {
  scrollTo(0, 0);
  $("main").ariaLabel = $("nav [aria-current]")?.textContent;
  focusOn($("main [autofocus]") ?? $("main"));
}

// Refusals. There is one at a time, and a newer answer ends it, unless it is about what stands in a field.

let refusal = null;
let revisionOfOldAnswer = null;

// The last answer steps back once the banker has tried something else, so that it is not taken for the answer to that.
function showAnswersAge() {
  $("#answer")?.classList.toggle("old", revisionOfOldAnswer === shown().revision);
}

function ageAnswer(isOld) {
  revisionOfOldAnswer = isOld ? shown().revision : null;
  showAnswersAge();
}

function clearRefusal() {
  refusal?.message.remove();
  $("[aria-describedby=error]")?.removeAttribute("aria-describedby");
  refusal = null;
}

function placeRefusal() {
  if (!refusal) return;
  const { message, fieldId } = refusal;
  const field = fieldId && document.getElementById(fieldId);
  if (fieldId && !field) return clearRefusal();
  const place = field ? (field.closest("tr, .row") ?? field.closest(".field, form")) : ($("#answer") ?? $("main"));
  if (message.parentNode !== place || message.nextSibling) place.append(message);
  field?.setAttribute("aria-describedby", "error");
}

function refuse(text, field, inView = true) {
  clearRefusal();
  const message = Object.assign(document.createElement("p"), { id: "error", textContent: text });
  message.setAttribute("role", "alert");
  refusal = { message, fieldId: field?.id };
  placeRefusal();
  if (inView) message.scrollIntoView({ block: "nearest" });
}

// A refusal that the next click would sweep away is said again after it, and a field that is refused says why.
function repeatRefusal(unseen, inView) {
  const field = $("main [aria-invalid]");
  if (unseen && !document.getElementById(unseen.fieldId)) refuse(unseen.elsewhere);
  else if (field && !refusal) refuse(drafts.get(field.id).refused, field, inView);
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && clearRefusal());
document.addEventListener("input", ({ target }) => {
  if (target.form && target.form === document.getElementById(refusal?.fieldId)?.form) clearRefusal();
});

// Requests go one at a time, so that a quick banker's second move waits for the answer to the first.

let lastInLine = Promise.resolve();
let inLine = 0;
let pressEnded = Promise.resolve();

class NoAnswer extends Error {}

function inTurn(task) {
  inLine++;
  $("#board").setAttribute("aria-busy", "true");
  lastInLine = lastInLine
    .then(task)
    .catch((error) => (error instanceof NoAnswer ? refuse($("#lost").dataset.unsent) : reportError(error)))
    .finally(() => $("#board").setAttribute("aria-busy", --inLine > 0));
  return lastInLine;
}

// The answer waits until the finger is lifted, so that nothing moves in the middle of a click.
async function request(method, address, body) {
  const response = await host.request(method, address, body).catch(() => Promise.reject(new NoAnswer()));
  await pressEnded;
  return response;
}

let endPress = () => {};
document.addEventListener("pointerdown", () => {
  pressEnded = new Promise((resolve) => {
    endPress = () => setTimeout(resolve);
    setTimeout(resolve, LONGEST_PRESS_MS); // an open list of choices keeps the pointer's events to itself
  });
});
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => endPress());

// Links

async function visit(address, { language, isNewStep = false } = {}) {
  const response = await request("GET", withLanguage(address, language));
  if (response.status !== 200) return refuseAs(response);
  const page = parse(response.text);
  const arrival = withLanguage(address, page.getElementById("board").lang);
  host.remember(arrival, isNewStep && withLanguage(address, "") !== here());
  const unseen = refusal?.elsewhere && refusal;
  clearRefusal();
  draw(page);
  repeatRefusal(unseen, true);
  document.getElementById(address.split("#")[1])?.scrollIntoView({ block: "nearest" });
}

function followLink(link, event) {
  const address = link.getAttribute("href");
  if (!/^[/?]/.test(address)) return;
  event.preventDefault();
  if (link.hreflang) return inTurn(() => visit(here(), { language: link.hreflang }));
  const opensOutside = link.target || link.hasAttribute("download") || event.ctrlKey || event.metaKey;
  if (opensOutside) return host.open(withLanguage(address));
  if ("discard" in link.dataset) discardDrafts(link.closest("form").elements);
  const typed = "withForm" in link.dataset ? `&${new URLSearchParams(new FormData(link.closest("form")))}` : "";
  inTurn(() => visit(address + typed, { isNewStep: true }));
}

host.onBack(() => inTurn(() => visit(here())));

// Forms

const unanswered = new Set();

function orderOf(form, button) {
  return {
    action: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields: new URLSearchParams(new FormData(form, button)),
    typed: new Map(controlsOf(form, FIELD).map((field) => [field, valueOf(field)])),
    ...form.dataset,
  };
}

function send(form, button) {
  const order = orderOf(form, button);
  const isSame = (other) => other.action === order.action && `${other.fields}` === `${order.fields}`;
  if (!("repeatable" in order) && [...unanswered].some(isSame)) return;
  unanswered.add(order);
  inTurn(async () => {
    try {
      if (!LEAVING_THE_GAME.includes(order.action) || (await saveWhatDecides())) await post(order);
    } finally {
      unanswered.delete(order);
    }
  });
}

// Resolves to false if the banker is left with a refusal, or has said no.
async function saveWhatDecides() {
  const origin = here();
  const deciding = () => [...drafts.values()].find((draft) => draft.decides && draft.address);
  if (!deciding()) return true;
  await visit(deciding().address);
  const form = $("form[data-decides]");
  if (form && deciding() && !(await post(orderOf(form)))) return false;
  await visit(origin);
  return true;
}

// Resolves to whether the form was taken.
async function post(order, agreed = {}) {
  const page = order.next ?? shown().page;
  const query = "next" in order ? "" : (here().split("?")[1] ?? "");
  const body = new URLSearchParams([...order.fields, ...Object.entries({ page, revision: shown().revision, ...agreed })]);
  const response = await request("POST", withLanguage(`${order.action}?${query}`), `${body}`);
  if (response.status === 200) {
    const answer = parse(response.text);
    const reached = answer.getElementById("board").dataset.page;
    host.remember(withLanguage(`/${reached}?${reached === page ? query : ""}`), reached !== shown().page);
    const { stamp } = shown();
    noteSaved(order);
    draw(answer);
    ageAnswer(stamp === shown().stamp);
    repeatRefusal(null, false);
    return true;
  }
  const { question, sure } = detailsOf(response);
  if (question && (await ask(question))) return post(order, { sure });
  if (response.status === 409) await visit(here());
  // A choice that saves itself shows what is saved. Text stays, to be put right.
  if ("auto" in order) discardDrafts([...order.typed.keys()].filter((field) => !field.matches(TEXT)));
  if (!question) refuseAs(response, order);
  return false;
}

function noteSaved(order) {
  clearRefusal();
  for (const [field, value] of order.typed) {
    if (valueOf(field) === value) drafts.delete(field.id);
    else if (field.isConnected) drafts.set(field.id, draftOf(field));
    const kind = field.dataset.renames;
    if (!kind) continue;
    const [oldName, newName] = [order.fields.get(kind), value.trim()];
    renameControls(kind, oldName, newName);
    for (const { fields } of unanswered) if (fields.get(kind) === oldName) fields.set(kind, newName);
  }
}

function detailsOf({ type, text }) {
  if (type.startsWith("application/json")) return JSON.parse(text);
  return { error: type.startsWith("text/html") ? parse(text).body.textContent : text };
}

function refuseAs(response, order) {
  const { error, field: name, others = [] } = detailsOf(response);
  const fields = order && response.status !== 409 ? [...order.typed.keys()] : [];
  const texts = fields.filter((field) => field.matches(TEXT));
  const blamed = fields.find((field) => field.name === name) ?? (texts.length === 1 ? texts[0] : null);
  const field = blamed && document.getElementById(blamed.id);
  for (const bad of fields.filter((each) => each === blamed || others.includes(each.name))) {
    const draft = drafts.get(bad.id);
    if (draft && draft.value === order.typed.get(bad)) draft.refused = error;
  }
  showDrafts();
  if (order) ageAnswer(response.status !== 409);
  refuse(error, field);
  const isOvertaken = inLine > 1;
  if (order && ("auto" in order || isOvertaken)) refusal.elsewhere = blamed?.ariaLabel ? `${blamed.ariaLabel}: ${error}` : error;
  if (field && !("auto" in order)) field.focus();
}

function ask([question, ...lines]) {
  const dialog = $("#question");
  const paragraphs = lines.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  $("#question-title").textContent = question;
  $("#question-lines").replaceChildren(...paragraphs);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

function saveIfAuto(field) {
  const draft = drafts.get(field.id);
  if (draft && !draft.refused && !isDrawing && "auto" in field.form.dataset) send(field.form);
}

document.addEventListener("focusout", ({ target }) => target.matches?.(TEXT) && saveIfAuto(target));
document.addEventListener("change", ({ target }) => target.matches(TEXT) || saveIfAuto(target));

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("#board form[action]")) return;
  event.preventDefault();
  clearRefusal();
  send(form, submitter);
});

// Clicks. The answer can beat the second half of a double click, which would hit whatever has taken the first one's place.

let lastClick = null;

function isEcho(click, button) {
  if (!lastClick) return false;
  const elapsed = click.timeStamp - lastClick.timeStamp;
  const isByKey = click.detail === 0;
  if (isByKey) return button === lastClick.button && elapsed < DOUBLE_CLICK_MS;
  if (Math.hypot(click.x - lastClick.x, click.y - lastClick.y) > 10) return false;
  const isReplaced = !lastClick.button.isConnected;
  return click.detail > 1 || elapsed < (isReplaced ? CHANGED_UNDER_THE_FINGER_MS : DOUBLE_CLICK_MS);
}

function screenClick(event) {
  const button = event.target.closest("button");
  if (isEcho(event, button)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  lastClick = button && { button, x: event.x, y: event.y, timeStamp: event.timeStamp };
}

document.addEventListener("click", screenClick, { capture: true });
document.addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || (lastClick = null));
document.addEventListener("beforeinput", () => (lastClick = null)); // pasted or dictated text comes with no key

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#board.tv")) return void document.documentElement.requestFullscreen?.().catch(() => {});
  if (target.id === "error") return clearRefusal();
  const reason = target.closest("[data-refusal]")?.dataset.refusal;
  if (reason) {
    event.preventDefault();
    return refuse(reason);
  }
  const link = target.closest("#board a[href]");
  if (link) followLink(link, event);
});

// The big screen

function shrinkToFit() {
  for (const part of $$("#board.tv > :is(main, aside)")) {
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      part.style.zoom = `${percent}%`;
      if (part.scrollHeight <= part.clientHeight + 1) break;
    }
  }
}

document.addEventListener("board:drawn", shrinkToFit);
addEventListener("resize", shrinkToFit);

// Following the game

function showLost(isLost) {
  if (!isLost && !$("#lost").hidden) clearRefusal();
  $("#lost").hidden = !isLost;
}

async function catchUp() {
  const silence = setTimeout(showLost, SILENCE_MS, true);
  const stamp = await request("GET", "/stamp").finally(() => clearTimeout(silence));
  showLost(stamp.status !== 200);
  if (stamp.status !== 200 || stamp.text === shown().stamp || inLine) return;
  const turn = lastInLine;
  const response = await request("GET", withLanguage(here()));
  const isOvertaken = turn !== lastInLine;
  if (response.status === 200 && !isOvertaken) draw(parse(response.text));
}

async function follow() {
  if (!document.hidden) await catchUp().catch((error) => (error instanceof NoAnswer ? showLost(true) : reportError(error)));
  setTimeout(follow, POLL_MS);
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

async function start() {
  if (shown().stamp === undefined) {
    const language = new URLSearchParams(host.address().split("?")[1]).get("lang") ?? "";
    await inTurn(() => visit(here(), { language }));
  } else {
    identifyControls($("#board"));
    const typedEarly = $$(`#board form :is(${FIELD})`).filter((field) => valueOf(field) !== savedValueOf(field));
    typedEarly.forEach(noteDraft);
    showDrafts();
    document.dispatchEvent(new Event("board:drawn"));
  }
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  follow();
}

// Not before a game's own script listens.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else setTimeout(start);
