// The strip under the board: saving, opening and printing. Its sentences are in page.html and host/tab.py.

const MORE_THAN_A_WORKBOOK = 64 * 2 ** 20; // bytes. So much is enough for Python to refuse a file as too large

let workbookName;

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 600_000, href); // the browser may first ask where to put it
}

// `kind` picks the sentence that page.html has before the text, if any.
function showRefusal(text, kind = "") {
  for (const sentence of element("refusal").querySelectorAll("[data-kind]")) sentence.hidden = sentence.dataset.kind !== kind;
  element("refusal-text").textContent = text;
  if (!element("refusal").open) element("refusal").showModal();
}

class Refusal extends Error {}

async function dataOf(method, address, body) {
  const { status, type, data } = await askPython(method, address, body);
  if (status === 200) return new Blob([data], { type });
  const isPage = type.startsWith("text/html");
  throw new Refusal(isPage ? new DOMParser().parseFromString(textOf(data), "text/html").body.textContent : textOf(data));
}

const underWay = new Map(); // what the strip says of each task, by the task's key

function showBusy() {
  if (underWay.size) element("strip").dataset.busy = [...underWay.values()].join(" ");
  else delete element("strip").dataset.busy;
}

// A task that is under way is not begun again, so a double click does it once. No task waits for a slow PDF.
async function whileBusy(what, task, key = what) {
  if (underWay.has(key)) return;
  underWay.set(key, what);
  showBusy();
  try {
    await Promise.all([task().then(showStatus), new Promise((resolve) => setTimeout(resolve, 500))]);
  } catch (error) {
    if (error instanceof Refusal) showRefusal(error.message);
    else if (error instanceof MissingPart) showRefusal("", "missing-part");
    else showRefusal(error.message, "unexpected");
  } finally {
    underWay.delete(key);
    showBusy();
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

// Each request says how many are still to come, so that too many are refused before the rest are read.
function compareTables(files) {
  return whileBusy("opening", async () => {
    for (const [at, file] of files.entries()) {
      const data = await file.slice(0, MORE_THAN_A_WORKBOOK).arrayBuffer();
      await dataOf("POST", `/page/table?${new URLSearchParams({ name: file.name, coming: files.length - at })}`, data);
    }
    await showTables();
  });
}

const isComparing = () => element("board").dataset.page === "compare";

function showTables() {
  boardHost.remember("/compare", !isComparing());
  return redraw();
}

const fileNameIn = (address) => decodeURIComponent(address.split("?")[0].split("/").at(-1));

function saveKeptFile(address) {
  return whileBusy("saving", async () => download(await dataOf("GET", address), fileNameIn(address)), address);
}

let typst; // the worker, from the first PDF on
let lastPdf = Promise.resolve();

async function typeset(order) {
  try {
    if (!typst) {
      const parts = await unpack("typst");
      typst = startWorker("typst-worker");
      await typst.call("start", parts);
    }
    return await typst.call("typeset", order);
  } catch (error) {
    typst?.stop(); // it may have crashed, so the next PDF gets a new one
    typst = null;
    throw error;
  }
}

function typesetInTurn(order) {
  const result = lastPdf.then(() => typeset(order));
  lastPdf = result.catch(() => {});
  return result;
}

function printOut(address) {
  const print = async () => {
    const { pdf, unprintable } = await typesetInTurn(JSON.parse(await (await dataOf("GET", address)).text()));
    download(new Blob([pdf], { type: "application/pdf" }), fileNameIn(address));
    if (unprintable.length) showRefusal(unprintable.join(" "), "unprintable");
  };
  return whileBusy("printing", print, address);
}

async function showLicences() {
  element("licence-text").textContent = textOf((await unpack("licences"))["licences.txt"]);
  element("licences").showModal();
}

async function showStatus() {
  const { workbook, unsaved } = JSON.parse(await (await dataOf("GET", "/page/status")).text());
  workbookName = workbook;
  element("save").disabled = !workbook;
  element("unsaved-moves").textContent = unsaved;
  element("reminder").hidden = !unsaved || element("board").dataset.view !== "result";
  element("other-game").hash = `${game === "fbi" ? "bistand" : "fbi"}/?lang=${document.documentElement.lang}`;
}

function showStorage(trouble) {
  for (const alert of element("strip").querySelectorAll("[data-trouble]")) alert.hidden = alert.dataset.trouble !== trouble;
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
  const tables = element("tables-chooser");
  element("compare-tables").hidden = game !== "bistand";
  element("compare-tables").onclick = (click) => {
    if (click.detail > 1) return;
    tables.click();
    showTables();
  };
  tables.onchange = () => {
    compareTables([...tables.files]);
    tables.value = "";
  };
  element("show-licences").onclick = () => whileBusy("licences", showLicences);
  // Left to itself, the browser would leave the game to show the file.
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...event.dataTransfer.files];
    if (!files.length) return;
    event.preventDefault();
    if (game === "bistand" && (files.length > 1 || isComparing())) compareTables(files);
    else openWorkbook(files[0]);
  });
}
