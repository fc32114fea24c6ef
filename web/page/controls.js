// The strip under the board: saving, opening and printing. Its sentences are in page.html and host/tab.py.

const MORE_THAN_A_WORKBOOK = 64 * 2 ** 20; // bytes. So much is enough for Python to refuse a file as too large

let workbookName;

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 600_000, href); // the browser may first ask where to put it
}

function showRefusal(text) {
  element("refusal-text").textContent = text;
  element("refusal").showModal();
}

class Refusal extends Error {}

async function dataOf(method, address, body) {
  const { status, type, data } = await askPython(method, address, body);
  if (status === 200) return new Blob([data], { type });
  const isPage = type.startsWith("text/html");
  throw new Refusal(isPage ? new DOMParser().parseFromString(textOf(data), "text/html").body.textContent : textOf(data));
}

// One thing at a time, so that a double click does it once. The strip says what is going on.
async function whileBusy(what, task) {
  const strip = element("strip").dataset;
  if (strip.busy) return;
  strip.busy = what;
  try {
    await Promise.all([task().then(showStatus), new Promise((resolve) => setTimeout(resolve, 500))]);
  } catch (error) {
    element("refusal-unexpected").hidden = error instanceof Refusal;
    showRefusal(error.message);
  } finally {
    delete strip.busy;
  }
}

function saveWorkbook() {
  return whileBusy("saving", async () => download(await dataOf("POST", "/page/save"), workbookName));
}

function openWorkbook(file) {
  return whileBusy("opening", async () => {
    const data = await file.slice(0, MORE_THAN_A_WORKBOOK).arrayBuffer();
    await dataOf("POST", `/page/open?${new URLSearchParams({ name: file.name })}`, data);
    boardHost.remember("/", false);
    await redraw();
    scrollTo(0, 0);
  });
}

const fileNameIn = (address) => decodeURIComponent(address.split("?")[0].split("/").at(-1));

function saveKeptFile(address) {
  return whileBusy("saving", async () => download(await dataOf("GET", address), fileNameIn(address)));
}

function printOut(address) {
  return whileBusy("printing", async () => {
    const order = JSON.parse(await (await dataOf("GET", address)).text());
    const typst = startWorker("typst-worker");
    try {
      const pdf = await typst.call("typeset", await unpack("typst"), order);
      download(new Blob([pdf], { type: "application/pdf" }), fileNameIn(address));
    } finally {
      typst.stop();
    }
  });
}

async function showStatus() {
  const { workbook, unsaved } = JSON.parse(await (await dataOf("GET", "/page/status")).text());
  workbookName = workbook;
  element("save").disabled = !workbook;
  element("unsaved-moves").textContent = unsaved;
  element("reminder").hidden = !unsaved || element("board").dataset.view !== "result";
  element("other-game").hash = `${game === "fbi" ? "bistand" : "fbi"}/?lang=${document.documentElement.lang}`;
}

function showStorage(error) {
  const isFull = error?.name === "QuotaExceededError";
  element("storage-full").hidden = !isFull;
  element("no-storage").hidden = !error || isFull;
}

function connectControls() {
  const chooser = element("chooser");
  document.addEventListener("board:drawn", showStatus);
  element("save").onclick = saveWorkbook;
  element("open").onclick = (click) => click.detail > 1 || chooser.click();
  chooser.onchange = () => {
    const [file] = chooser.files;
    chooser.value = ""; // or choosing the same file again would do nothing
    if (file) openWorkbook(file);
  };
  element("show-licences").onclick = async () => {
    element("licence-text").textContent = textOf((await unpack("licences"))["licences.txt"]);
    element("licences").showModal();
  };
  // Left to itself, the browser would leave the game to show the file.
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    openWorkbook(file);
  });
}
