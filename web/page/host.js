// Starts the page, and is the board's host: see the board's own host.js. This window's address is "#GAME/PATH?QUERY".

const gameInAddress = () => (location.hash.startsWith("#fbi/") ? "fbi" : "bistand");
const addressInGame = () => location.hash.match(/^#\w+(\/.*)/)?.[1] ?? "/";

const game = gameInAddress();
const storage = new GameStorage(game, showStorage);
const otherWindows = new BroadcastChannel(`${DATABASE}/${game}`);
const never = new Promise(() => {});
const textOf = (data) => new TextDecoder().decode(data);

// Requests. Only the tab that holds the game's lock runs Python. The big screen asks that tab.

let python;
let lastRequest = Promise.resolve();

// An answer is not given until what it changed is stored, or the page has said that it is not.
function askPython(method, address, body) {
  const answer = lastRequest.then(async () => {
    const bytes = await new Response(body).arrayBuffer();
    const { changes, ...response } = await python.call("request", method, address, bytes, document.documentElement.lang);
    if (changes.length) await storage.write(changes);
    if (method === "POST") askToBeKept();
    return response;
  });
  lastRequest = answer.catch(reportError);
  return answer;
}

function askTheTab(question) {
  const id = Math.random();
  const listening = new AbortController();
  const answer = new Promise((resolve) => {
    const listen = ({ data }) => data.id === id && data.answer && resolve(data.answer);
    otherWindows.addEventListener("message", listen, { signal: listening.signal });
  });
  otherWindows.postMessage({ id, ...question });
  return inTime(answer).finally(() => listening.abort());
}

async function answerOtherWindow({ data: { id, address, wantsTheGame } }) {
  const answer = (value) => otherWindows.postMessage({ id, answer: value });
  if (address) answer(await askPython("GET", address));
  if (wantsTheGame) lastRequest = lastRequest.then(() => giveUpTheGame(answer));
}

// This tab answers no more, and starts again once the other has taken the lock, or has had the time to.
// It stays if the other would not find all its moves.
function giveUpTheGame(answer) {
  if (storage.unstored.size) return answer("unstored");
  answer("yours");
  setTimeout(startAgain, TIME_LIMIT_MS);
  return never;
}

const isBigScreen = /^\/tv\b/.test(addressInGame());
const ask = isBigScreen ? (_method, address) => askTheTab({ address }) : askPython;
let redraw;

globalThis.boardHost = {
  async request(method, address, body) {
    const { status, type, data } = await ask(method, address, body);
    return { status, type, text: textOf(data) };
  },
  address: addressInGame,
  remember: (address, isNewStep) => history[isNewStep ? "pushState" : "replaceState"](null, "", `#${game}${address}`),
  onBack: (listener) => (redraw = listener),
  open(address) {
    if (fileNameIn(address).endsWith(".pdf")) printOut(address);
    else if (fileNameIn(address).endsWith(".xlsx")) saveKeptFile(address);
    else window.open(`#${game}${address}`, "_blank", "noopener");
  },
};

// The board's links are no addresses here, so the browser must not open them itself.
function connectLinks() {
  const linkIn = (event) => event.target.closest?.("#board a:is([href^='/'], [href^='?'])");
  addEventListener("contextmenu", (event) => linkIn(event) && event.preventDefault());
  addEventListener("auxclick", (event) => {
    if (event.button !== 1 || !linkIn(event)) return;
    event.preventDefault();
    linkIn(event).click();
  });
  addEventListener("click", (event) => linkIn(event)?.hreflang && rememberLanguage(linkIn(event).hreflang), { capture: true });
}

// page.html reads it, before anything is shown.
function rememberLanguage(language) {
  try {
    localStorage.setItem(`${DATABASE}/language`, language);
  } catch {} // the strip says so already, if the browser stores nothing
}

// Leaving

let keeping;
let isKept = false; // the browser has promised not to evict the storage
let isComingBack = false;

// Firefox puts the question to the user, so it is not asked until there is something to keep.
function askToBeKept() {
  keeping ??= navigator.storage?.persist?.().then((isGranted) => (isKept = isGranted), () => {});
}

function startAgain() {
  isComingBack = true;
  location.reload();
}

// The two games have different scripts and styles.
addEventListener("popstate", () => {
  if (gameInAddress() === game) return redraw?.();
  if (python) otherWindows.postMessage({ switchedTo: gameInAddress() });
  startAgain();
});
addEventListener("beforeunload", (event) => {
  const isSafe = !storage.unstored.size && (isKept || isComingBack);
  isComingBack = false;
  if (isSafe || !element("unsaved-moves").textContent) return;
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
});

// Starting

function showStage(stage) {
  document.body.dataset.stage = stage;
}

// Resolves once this tab has the lock, which it holds until it closes. If another takes it, this one starts again.
function takeLock(options) {
  return new Promise((resolve, reject) => {
    let onFailure = reject;
    const hold = (lock) => {
      onFailure = startAgain;
      resolve(lock);
      return lock && never;
    };
    navigator.locks.request(`${DATABASE}/${game}`, options, hold).catch((error) => onFailure(error));
  });
}

// Resolves once the tab that plays has agreed to stop. Until then, each click gets the reason why not.
function handedOver() {
  return new Promise((resolve) => {
    element("play-here").onclick = async () => {
      const answer = await askTheTab({ wantsTheGame: true }).catch(() => "silent");
      for (const reason of document.querySelectorAll("[data-answer]")) reason.hidden = reason.dataset.answer !== answer;
      if (answer === "yours") resolve();
    };
  });
}

// Resolves once no other tab has this game.
async function lockTheGame() {
  if (await inTime(takeLock({ ifAvailable: true }))) return;
  showStage("elsewhere");
  const inLine = new AbortController();
  const jumpTheLine = () => {
    inLine.abort();
    return takeLock({ steal: true });
  };
  await Promise.any([takeLock({ signal: inLine.signal }), handedOver().then(jumpTheLine)]);
  showStage("starting");
}

async function startPython() {
  const progress = element("progress");
  const unpacking = unpack("python", (share) => (progress.value = share / 2));
  unpacking.catch(() => {}); // a failure is shown where it is awaited, which may be long after
  await storage.read(lockTheGame());
  python = startWorker("python-worker");
  const parts = await unpacking;
  // Python tells nothing of how far it has come.
  const creeping = setInterval(() => (progress.value += (1 - progress.value) / 25), 100);
  await python.call("start", parts, game, [...storage.files.values()]).finally(() => clearInterval(creeping));
  otherWindows.onmessage = answerOtherWindow;
}

// Draws the first page, and runs the scripts and the styles that it names.
async function showBoard() {
  const get = async (address) => (await boardHost.request("GET", address)).text;
  let first = await boardHost.request("GET", addressInGame());
  if (first.status !== 200 || !first.type.startsWith("text/html")) {
    boardHost.remember("/", false);
    first = await boardHost.request("GET", "/");
  }
  const page = new DOMParser().parseFromString(first.text, "text/html");
  const named = [...page.querySelectorAll("link[rel=stylesheet], script[src]")];
  const texts = await Promise.all(named.map((file) => get(file.getAttribute("src") ?? file.getAttribute("href"))));
  document.title = page.title;
  element("board").replaceWith(page.getElementById("board"));
  document.head.append(page.querySelector("link[rel=icon]") ?? "");
  named.forEach((file, at) => {
    const inline = document.createElement(file.matches("script") ? "script" : "style");
    inline.textContent = texts[at];
    element("page-style").before(inline);
  });
  showStage(isBigScreen ? "big-screen" : "playing");
}

async function start() {
  document.body.dataset.game = game;
  if (isBigScreen) {
    otherWindows.onmessage = ({ data }) => data.switchedTo && location.replace(`#${data.switchedTo}${addressInGame()}`);
    while (!(await ask("GET", "/stamp").catch(() => null))) showStage("alone");
  } else {
    await startPython();
    connectControls();
    connectLinks();
  }
  await showBoard();
}

start().catch((error) => {
  element("failure").textContent = error;
  showStage(error.name === "CompileError" ? "too-old" : "failed");
});
