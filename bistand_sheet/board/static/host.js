// All that the board's scripts know of the outside. A page with no server sets `globalThis.boardHost` before they run,
// and has an empty <div id="board">. An address is a path with a query, such as "/log?fix=3&lang=nb". It always names
// its language, but for the first one of an empty page, where the host chooses.
//
//   request(method, address, body)  resolves to { status, type, text }, and rejects if no answer comes. The body of a
//                                   POST is a URL-encoded string
//   address()                       the address of this window
//   remember(address, isNewStep)    makes it so, as a new step in the history or in place of this one
//   onBack(listener)                calls it when the user has gone back or forward
//   open(address)                   shows it outside this window: the big screen, a PDF or a download
//
// A host may put controls of its own into #host-controls, at the first "board:drawn". No redraw touches them.

const host = globalThis.boardHost ?? {
  async request(method, address, body) {
    const headers = body ? { "Content-Type": "application/x-www-form-urlencoded" } : {};
    const response = await fetch(address, { method, headers, body });
    return { status: response.status, type: response.headers.get("Content-Type") ?? "", text: await response.text() };
  },
  address: () => location.pathname + location.search,
  remember: (address, isNewStep) => history[isNewStep ? "pushState" : "replaceState"](null, "", address),
  onBack: (listener) => addEventListener("popstate", listener),
  open: (address) => window.open(address, "_blank", "noopener"),
};
