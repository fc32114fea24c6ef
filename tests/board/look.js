// Waits until the window has caught up, and then gives what it shows beside what a new window would show.
async () => {
  const get = async (address) => (await fetch(address)).text();
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const board = document.getElementById("board");
  for (let tries = 0; tries < 500 && board.dataset.stamp !== (await get("/stamp")); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  const fresh = new DOMParser().parseFromString(await get(location.href), "text/html").getElementById("board");

  function words(root) {
    const copy = root.cloneNode(true);
    for (const part of all(copy, "#error, #pick, dialog")) part.remove();
    return copy.textContent.replace(/\s+/g, " ");
  }
  function isInView(element) {
    const box = element?.getBoundingClientRect();
    return Boolean(box?.height) && box.bottom > 0 && box.top < innerHeight;
  }
  const value = (field) => (/radio|checkbox/.test(field.type) ? field.checked : field.value);
  const [fields, saved] = [board, fresh].map((root) => all(root, "main :is(input, select, textarea)"));
  const nameAndPoints = (player) => all(player, ".name, .points b").map((part) => part.textContent);
  return {
    words: [words(board), words(fresh)],
    fields: fields.map((field, at) => [field.id, value(field), saved[at] && value(saved[at]), "unsaved" in field.dataset]),
    ratings: all(board, "button.rating").map(({ dataset, textContent }) => [dataset.country, dataset.category, textContent]),
    points: Object.fromEntries(all(board, ".player:has(.name)").map(nameAndPoints)),
    view: board.dataset.view,
    game: board.dataset.game,
    address: here(),
    slots: Object.fromEntries(all(board, "[data-slot]").map((field) => [field.dataset.slot, field.value])),
    refusal: isInView(document.getElementById("error")),
    pointsToTyped: !document.getElementById("unsaved").hidden,
    newAnswer: board.querySelector("#answer:not(.old, :has(> #error)) .lead")?.textContent ?? "",
    asksForFocus: Boolean(board.querySelector("button[name=focus]")),
    hasFocus: document.activeElement !== document.body,
  };
}
