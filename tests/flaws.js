// What a person would find wrong with the page as it is laid out, as a list of sentences.
async () => {
  await new Promise(requestAnimationFrame); // a new size has been noticed
  const SMALLEST_TEXT = 12, SMALLEST_TARGET = 24, ROOMY_TARGET = 44;
  const flaws = new Set();
  const note = (what, element) => flaws.add(`${what}: <${element.localName} class="${element.getAttribute("class") ?? ""}"> ${element.textContent.trim().slice(0, 30)}`);
  const isSeen = (element) => element.checkVisibility() && !element.closest(".spoken, option");
  const boxAround = (element) => (element.getClientRects().length && !/^inline$/.test(getComputedStyle(element).display) ? element : boxAround(element.parentElement));
  const isBigScreen = Boolean(document.querySelector(".tv")) && innerWidth > 900;
  const isPreview = isBigScreen && innerWidth < 1920; // it is drawn for a projector, and shrinks to fit a smaller window

  for (const element of [...document.querySelectorAll("html, #board, #board *")].filter(isSeen)) {
    const style = getComputedStyle(element);
    const isField = element.matches("input, select, textarea");
    if (!isField && (element.matches("html") || style.overflowX !== "visible")) {
      const scrollsDown = !isBigScreen && (element.matches("html") || style.overflowY === "auto");
      const pans = element.matches(".sea") && innerWidth < 1000; // a map is moved with the finger
      if (element.scrollWidth > element.clientWidth + 1 && !pans) note("cut at the side", element);
      if (element.scrollHeight > element.clientHeight + 1 && !scrollsDown) note("cut at the foot", element);
    }
    for (const text of [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) {
      const size = parseFloat(style.fontSize) * (element.currentCSSZoom ?? 1);
      if (size < SMALLEST_TEXT - 0.01 && !isPreview) note("small text", element);
      const range = new Range();
      range.selectNode(text);
      const [ink, box] = [range.getBoundingClientRect(), boxAround(element).getBoundingClientRect()];
      if (ink.width && (ink.right > box.right + 2 || ink.left < box.left - 2)) note("text spills", element);
    }
    if (element.matches("a[href], button, summary, input, select, textarea") && style.display !== "inline") {
      const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
      const least = innerWidth <= 900 && !element.matches(".tag") ? ROOMY_TARGET : SMALLEST_TARGET;
      if (element.matches(".sea button")) continue; // the map can be made larger
      if (Math.min(width, height) < least - 0.5) note("small target", element);
    }
  }
  return [...flaws];
}
