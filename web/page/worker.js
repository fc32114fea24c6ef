// What both workers begin with. A message names one of the worker's `handlers`, and is answered on its own port.

// A blob: address is quicker, but WebKit keeps blobs from a worker that has a data: address.
function load(script) {
  const asData = () => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(script))}`);
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))).catch(asData);
}

onmessage = async ({ data: [name, ...values], ports: [port] }) => {
  try {
    port.postMessage({ value: await handlers[name](...values) });
  } catch (error) {
    port.postMessage({ error: { name: error.name ?? "Error", message: error.message ?? `${error}` } });
  }
};
