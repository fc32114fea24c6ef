// What both workers begin with. A message names one of the worker's `handlers`, and is answered on its own port.

const load = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));

onmessage = async ({ data: [name, ...values], ports: [port] }) => {
  try {
    port.postMessage({ value: await handlers[name](...values) });
  } catch (error) {
    port.postMessage({ error: { name: error.name ?? "Error", message: error.message ?? `${error}` } });
  }
};
