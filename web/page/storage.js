// A game's files in IndexedDB. The names and the records are a stored format: see docs/web.md before you change one.

const DATABASE = "bistand-sheet";
const STORE = "files";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onabort = () => reject(request.error);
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

  constructor(game) {
    this.game = game;
  }

  // The caller holds the game's lock. What could not be read is never written over.
  async read() {
    const records = await transact("readonly", (store) => store.getAll(filesOf(this.game)));
    for (const { name, data, modified } of records) this.files.set(name, [name, data, modified]);
    this.isUsable = true;
  }

  // Stores all of it or none. What could not be stored is tried again with the next change.
  async write(changes) {
    for (const file of changes) {
      this.files.set(file[0], file);
      this.unstored.add(file[0]);
    }
    if (!this.isUsable) throw new Error("The storage cannot be read");
    await transact("readwrite", (store) => {
      // The user may have cleared the storage meanwhile, and a journal is nothing without its workbook.
      store.getAllKeys(filesOf(this.game)).onsuccess = ({ target }) => {
        const stored = new Set(target.result.map(([, name]) => name));
        for (const [name, data, modified] of this.files.values()) {
          if (data && (this.unstored.has(name) || !stored.has(name))) store.put({ game: this.game, name, data, modified });
          if (!data && stored.has(name)) store.delete([this.game, name]);
        }
      };
    });
    this.unstored.clear();
  }
}
