// Starts the page, and is the board's host: see the board's own host.js. This window's address is "#GAME/PATH?QUERY".

const gameInAddress = () => (location.hash.startsWith("#fbi/") ? "fbi" : "bistand");
const addressInGame = () => location.hash.match(/^#\w+(\/.*)/)?.[1] ?? "/";

const game = gameInAddress();
const storage = new GameStorage(game);
const otherWindows = new BroadcastChannel(`${DATABASE}/${game}`);
const never = new Promise(() => {});
const textOf = (data) => new TextDecoder().decode(data);

// Requests. Only the tab that holds the game's lock runs Python. The big screen asks that tab.

let python;
let lastRequest = Promise.resolve();

// An answer is not given until what it changed is stored, or the page has said that it is not.
function askPython(method, address, body) {
  const answer = lastRequest.then(async () => {
    const { changes, ...response } = await python.call("request", method, address, body, document.documentElement.lang);
    if (changes.length) await storage.write(changes).then(() => showStorage(null), showStorage);
    return response;
  });
  lastRequest = answer.catch(reportError);
  return answer;
}

function askTheTab(_method, address) {
  const id = Math.random();
  return new Promise((resolve, reject) => {
    const signal = AbortSignal.timeout(5000);
    signal.onabort = reject;
    otherWindows.addEventListener("message", ({ data }) => data.id === id && data.answer && resolve(data.answer), { signal });
    otherWindows.postMessage({ id, address });
  });
}

async function answerOtherWindow({ data: { id, address, wantsTheGame } }) {
  if (address) otherWindows.postMessage({ id, answer: await askPython("GET", address) });
  if (wantsTheGame) lastRequest = lastRequest.then(giveUpTheGame);
}

// This tab answers no more, and waits for the lock behind the other. It stays if the other would not find all its moves.
function giveUpTheGame() {
  if (storage.unstored.size) return;
  location.reload();
  return never;
}

const isBigScreen = /^\/tv\b/.test(addressInGame());
const ask = isBigScreen ? askTheTab : askPython;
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

// The two games have different scripts and styles.
addEventListener("popstate", () => (gameInAddress() === game ? redraw?.() : location.reload()));
addEventListener("beforeunload", (event) => {
  const wouldLoseMoves = storage.unstored.size && element("unsaved-moves").textContent;
  if (wouldLoseMoves) event.preventDefault();
});

// Starting

function showStage(stage) {
  document.body.dataset.stage = stage;
}

// Resolves once no other tab has this game. The lock is held until this one closes.
async function lockTheGame() {
  const name = `${DATABASE}/${game}`;
  const { held } = await navigator.locks.query();
  if (held.some((lock) => lock.name === name)) showStage("elsewhere");
  await new Promise((resolve, reject) => {
    const hold = () => {
      resolve();
      return never;
    };
    navigator.locks.request(name, hold).catch(reject);
  });
  showStage("starting");
}

async function startPython() {
  const progress = element("progress");
  const unpacking = unpack("python", (share) => (progress.value = share / 2));
  unpacking.catch(() => {}); // a failure is shown where it is awaited, which may be long after
  try {
    await lockTheGame(); // which cannot be done on a host with no https
    await storage.read();
  } catch (error) {
    showStorage(error);
  }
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
  element("play-here").onclick = () => otherWindows.postMessage({ wantsTheGame: true });
  if (isBigScreen) {
    while (!(await askTheTab("GET", "/stamp").catch(() => null))) showStage("alone");
  } else {
    await startPython();
    connectControls();
  }
  await showBoard();
}

start().catch((error) => {
  element("failure").textContent = error;
  showStage(error.name === "CompileError" ? "too-old" : "failed");
});
