// The gzipped parts that build.py lists in the page, and the workers that run them.

const element = (id) => document.getElementById(id);

class MissingPart extends Error {}

// Fetching a data: address does the same, but is slower.
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

// Resolves to the parts of one bundle, as buffers by name. `onProgress` gets the share that has come.
async function unpack(bundle, onProgress = () => {}) {
  const parts = [...document.querySelectorAll(`[data-bundle=${bundle}]`)];
  const total = parts.reduce((sum, part) => sum + Number(part.dataset.size), 0);
  let done = 0;
  const unpackOne = async (part) => {
    const response = part.dataset.file ? await fetch(part.dataset.file) : new Response(fromBase64(part.textContent));
    if (!response.ok) throw new Error(`${part.dataset.file}: ${response.status}`);
    const counting = new TransformStream({
      transform(chunk, next) {
        done += chunk.length;
        onProgress(done / total);
        next.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
    return [part.dataset.name, await new Response(unzipped).arrayBuffer()];
  };
  const unpacked = await Promise.all(parts.map(unpackOne)).catch((error) => Promise.reject(new MissingPart(error.message)));
  return Object.fromEntries(unpacked);
}

// From file://, Chromium starts a module worker only from a data: address.
function startWorker(id) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(element(id).textContent)}`, { type: "module" });
  const call = (...message) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: { value, error } }) => {
        port1.close();
        if (error) reject(Object.assign(new Error(), error));
        else resolve(value);
      };
      worker.onerror = (event) => reject(new Error(event.message));
      worker.postMessage(message, [port2]);
    });
  return { call, stop: () => worker.terminate() };
}
