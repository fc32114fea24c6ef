// What is typed and not yet saved. It is kept here, by the field's id, so that no redraw and no other page can lose it.

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

const FIELD = "input:not([type=hidden], [type=file]), select, textarea";
const TEXT = "input:not([type=hidden], [type=file], [type=radio], [type=checkbox]), textarea";
const BUTTON = "button:enabled:not([type=button])";

// By id: { value, game, address, slot, isAuto, decides, refused }. The address is where other pages point to, and null
// if they should not. `refused` is the reason.
const drafts = new Map();

// They outlive a reload too, unless the browser allows no storage.
try {
  for (const [id, draft] of JSON.parse(sessionStorage.drafts ?? "[]")) drafts.set(id, draft);
  addEventListener("pagehide", () => (sessionStorage.drafts = JSON.stringify([...drafts])));
} catch {}

// What a control is

const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);
const controlsOf = (form, selector) => [...form.elements].filter((control) => control.matches(selector));

function savedValueOf(field) {
  if (isTicked(field)) return field.defaultChecked;
  if (field.matches(TEXT)) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

// Gives each control that has no id one that says what it is, such as "/do/loan|Trine|value".
function identifyControls(root) {
  const taken = new Set();
  for (const form of root.querySelectorAll("form")) {
    const hidden = controlsOf(form, "[type=hidden]").map((field) => field.value);
    const subject = form.getAttribute("id") ?? [form.getAttribute("action"), ...hidden];
    for (const control of controlsOf(form, `${FIELD}, button`)) {
      if (control.id && !control.id.includes("|")) continue;
      const choice = control.matches("button") || isTicked(control) ? control.value : [];
      const parts = [subject, control.getAttribute("formaction") ?? [], control.name, choice].flat();
      let id = parts.map(encodeURIComponent).join("|");
      while (taken.has(id)) id += "|";
      taken.add(id);
      control.id = id;
    }
  }
}

// Drafts

function draftOf(field) {
  return {
    value: valueOf(field),
    game: shown().game,
    address: field.matches(TEXT) ? here() : null,
    slot: field.dataset.slot,
    isAuto: "auto" in field.form.dataset,
    decides: "decides" in field.form.dataset,
    refused: "",
  };
}

function noteDraft(field) {
  if (valueOf(field) === savedValueOf(field)) drafts.delete(field.id);
  else drafts.set(field.id, draftOf(field));
}

function dropDraftsOfOtherGames() {
  if (shown().view === "no_game") return; // the workbook is missing or damaged, and may come back
  for (const [id, { game }] of drafts) if (game && game !== shown().game) drafts.delete(id);
}

// A player or country that has got a new name, here or elsewhere, has new fields in the same slot.
function followRenames() {
  for (const [id, draft] of [...drafts]) {
    const heir = draft.slot && !document.getElementById(id) && $(`[data-slot="${draft.slot}"]`);
    if (!heir || drafts.has(heir.id)) continue;
    drafts.delete(id);
    drafts.set(heir.id, draft);
  }
}

function showDrafts() {
  dropDraftsOfOtherGames();
  followRenames();
  for (const field of $$(`#board form :is(${FIELD})`)) {
    if (drafts.get(field.id)?.value === savedValueOf(field)) drafts.delete(field.id);
    const draft = drafts.get(field.id);
    const value = draft ? draft.value : savedValueOf(field);
    if (valueOf(field) !== value) field[isTicked(field) ? "checked" : "value"] = value;
    field.toggleAttribute("data-unsaved", Boolean(draft));
    if (draft?.refused) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
  pointToUnseenDraft();
}

function pointToUnseenDraft() {
  let address = null;
  for (const [id, draft] of drafts) {
    if (document.getElementById(id)) continue;
    if (draft.address === here()) {
      draft.address = null; // its field has gone
      if (draft.refused) drafts.delete(id); // so that what Undo brings back is whole
    }
    // What is refused at a button's click is a slip that the banker may walk away from. The rest looks done, and is not.
    if (draft.address && (!draft.refused || draft.isAuto || draft.decides)) address = draft.address;
  }
  $("#unsaved").hidden = !address;
  $("#unsaved").setAttribute("href", address ?? "/");
}

function discardDrafts(fields) {
  for (const field of fields) drafts.delete(field.id);
  showDrafts();
}

// The controls that name the renamed player or country take the new name, and keep their focus and their drafts.
function renameControls(kind, oldName, newName) {
  const typed = $$("[data-unsaved]").filter((field) => drafts.has(field.id));
  const kept = typed.map((field) => drafts.get(field.id));
  for (const field of typed) drafts.delete(field.id);
  for (const control of $$("#board :is([type=hidden], [type=radio], button)")) {
    if (control.name === kind && control.value === oldName) control.value = newName;
  }
  identifyControls($("#board"));
  typed.forEach((field, at) => drafts.set(field.id, kept[at]));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(`#board form :is(${FIELD})`)) return;
  const group = controlsOf(target.form, FIELD).filter((field) => field.name === target.name);
  for (const field of target.type === "radio" ? group : [target]) noteDraft(field);
  showDrafts();
});

// Enter and Escape

const isAfter = (field, other) => field.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;

function pressEnter(field) {
  const { form } = field;
  const buttons = controlsOf(form, BUTTON);
  if (controlsOf(form, FIELD).length === 1 && buttons.length === 1) return buttons[0].click();

  const stop = `:is(${TEXT}, select):enabled`;
  const stops = "auto" in form.dataset ? $$(`main ${stop}`) : controlsOf(form, stop);
  const next = stops.find((other) => isAfter(field, other) && other.offsetParent);
  if (next) {
    next.focus();
    if (next.matches("input")) next.select();
    return;
  }
  const button = buttons.find((other) => isAfter(field, other)) ?? buttons[0];
  if (!button) return saveIfAuto(field);
  // Where there is a choice, a second Enter must not make it.
  const choices = buttons.filter((other) => other.parentElement === button.parentElement);
  const target = choices.length > 1 ? button.parentElement : button;
  focusOn(target);
  target.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (event.isComposing || !target.matches("#board form input")) return;
  if (key === "Enter") {
    event.preventDefault();
    pressEnter(target);
  }
  if (key === "Escape" && target.matches(TEXT)) discardDrafts([target]);
});
