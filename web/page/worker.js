// What both workers begin with. A message names one of the worker's `handlers`, and is answered on its own port.

// In WebKit, a worker from a data: address can neither import a blob: address nor read a Blob.
const load = (script) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(script))}`);

onmessage = async ({ data: [name, ...values], ports: [port] }) => {
  try {
    port.postMessage({ value: await handlers[name](...values) });
  } catch (error) {
    port.postMessage({ error: { name: error.name ?? "Error", message: error.message ?? `${error}` } });
  }
};
