// A game's files in IndexedDB. The names and the records are a stored format: see docs/web.md before you change one.

const DATABASE = "bistand-sheet";
const STORE = "files";
const TIME_LIMIT_MS = 5000; // for all that the browser or another tab may leave unanswered
const TICK_MS = 250;

// It counts ticks, as time in which this page was too busy to listen is not the other's fault.
function inTime(answer) {
  return new Promise((resolve, reject) => {
    let left = TIME_LIMIT_MS;
    const timer = setInterval(() => {
      left -= TICK_MS;
      if (left > 0) return;
      clearInterval(timer);
      reject(new DOMException("No answer", "TimeoutError"));
    }, TICK_MS);
    answer.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onabort = () => reject(request.error ?? new DOMException("Aborted", "AbortError"));
    if (request instanceof IDBRequest) request.onerror = request.onabort;
  });

// Runs one transaction. The browser may close a connection at any time, so none is kept.
async function transact(mode, use) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: ["game", "name"] });
  const database = await settled(opening);
  try {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = use(transaction.objectStore(STORE));
    await settled(transaction);
    return request?.result;
  } finally {
    database.close();
  }
}

const filesOf = (game) => IDBKeyRange.bound([game], [game, []]);

// Files are [name, data, modified], as in host/folder.py.
class GameStorage {
  files = new Map();
  unstored = new Set(); // names
  isUsable = false;
  isSilent = false;

  // `onTrouble` is told what is wrong after each attempt: "unread", "full", "forgetful", or "" for nothing.
  constructor(game, onTrouble) {
    this.game = game;
    this.onTrouble = onTrouble;
  }

  // `locking` resolves when this tab has the game to itself. What could not be read is never written over.
  async read(locking) {
    const readAll = () => inTime(transact("readonly", (store) => store.getAll(filesOf(this.game))));
    try {
      await locking;
      const records = await readAll().catch(readAll);
      for (const { name, data, modified } of records) this.files.set(name, [name, data, modified]);
      this.isUsable = true;
    } catch (error) {
      const hasNoStorage = !navigator.locks || error?.name === "SecurityError"; // a host with no https, or a setting
      this.onTrouble(hasNoStorage ? "forgetful" : "unread");
    }
  }

  // Resolves when all of it is stored, or the trouble has been told. What is left is tried again with the next change.
  async write(changes) {
    for (const file of changes) {
      this.files.set(file[0], file);
      this.unstored.add(file[0]);
    }
    if (!this.isUsable) return;
    const attempt = inTime(this.storeAll()).then(() => this.report(null), (error) => this.report(error));
    if (!this.isSilent) await attempt; // or every move would wait out the time limit
  }

  report(error) {
    this.isSilent = error?.name === "TimeoutError";
    if (error?.name === "QuotaExceededError") this.onTrouble("full");
    else this.onTrouble(error ? "forgetful" : "");
  }

  // All of it or none. An attempt may overlap a later one, so it takes the files as they are when its turn comes.
  async storeAll() {
    let files;
    await transact("readwrite", (store) => {
      // The user may have cleared the storage meanwhile, and a journal is nothing without its workbook.
      store.getAllKeys(filesOf(this.game)).onsuccess = ({ target }) => {
        const stored = new Set(target.result.map(([, name]) => name));
        files = [...this.files.values()];
        for (const [name, data, modified] of files) {
          if (data && (this.unstored.has(name) || !stored.has(name))) store.put({ game: this.game, name, data, modified });
          if (!data && stored.has(name)) store.delete([this.game, name]);
        }
      };
    });
    for (const file of files) if (this.files.get(file[0]) === file) this.unstored.delete(file[0]);
  }
}
