// The worker that runs Python.

let tab, folder, pyodide;

const handlers = {
  async start(parts, game, stored) {
    // Pyodide would wait for ever on a program that this browser is too old to run.
    if (!WebAssembly.validate(parts["pyodide.asm.wasm"])) throw new WebAssembly.CompileError("Pyodide cannot run");
    // It fetches its two large files by name, and they are here already.
    globalThis.fetch = async (url) =>
      new Response(parts[url.pathname.slice(1)], { headers: { "Content-Type": "application/wasm" } });
    const [{ loadPyodide }, program] = await Promise.all([load(parts["pyodide.mjs"]), load(parts["pyodide.asm.mjs"])]);
    const lockFileContents = new TextDecoder().decode(parts["pyodide-lock.json"]);
    pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule: program.default, lockFileContents });
    pyodide.unpackArchive(parts["own.zip"], "zip", { extractDir: "/home/pyodide" });
    const path = pyodide.pyimport("pathlib").Path("/games", game);
    folder = pyodide.pyimport("web.host.folder").Folder(path, pyodide.toPy(stored));
    tab = pyodide.pyimport("web.host.tab").Tab(game, path);
  },

  request(method, address, body, language) {
    const buffer = pyodide.toPy(body);
    const bytes = buffer.tobytes();
    const [status, type, data] = plain(tab.respond(method, address, bytes, language));
    buffer.destroy();
    bytes.destroy();
    return { status: Number(status), type, data, changes: plain(folder.changes()) };
  },
};

function plain(proxy) {
  const value = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return value;
}
