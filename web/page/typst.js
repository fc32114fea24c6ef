// The worker that makes PDFs. It is started for the first one, so that a game never waits for it.

let compiler;
const printable = new Set(); // code points

// Typst gives a font's coverage as the lengths of runs of code points, which in turn it lacks and has.
function noteCoverage(runs) {
  let point = 0;
  runs.forEach((length, at) => {
    for (const end = point + length; point < end; point++) if (at % 2) printable.add(point);
  });
}

function unprintableWords(json) {
  const texts = [];
  JSON.parse(json, (_, value) => typeof value === "string" && texts.push(value));
  const words = texts.join(" ").match(/[^\s\p{Cc}\p{Cf},.:]+/gu) ?? [];
  return [...new Set(words)].filter((word) => [...word].some((letter) => !printable.has(letter.codePointAt(0))));
}

const handlers = {
  async start(parts) {
    const typst = await load(parts["typst.mjs"]);
    await typst.default({ module_or_path: parts["typst.wasm"] });
    const builder = new typst.TypstCompilerBuilder();
    builder.set_dummy_access_model();
    for (const name of Object.keys(parts).filter((name) => name.endsWith(".ttf"))) {
      const font = new Uint8Array(parts[name]);
      await builder.add_raw_font(font);
      noteCoverage(new typst.TypstFontResolverBuilder().get_font_info(font).info[0].coverage);
    }
    compiler = await builder.build();
  },

  typeset({ main, sources, inputs }) {
    for (const [path, text] of Object.entries(sources)) compiler.add_source(path, text);
    const { result, diagnostics } = compiler.compile(main, Object.entries(inputs), "pdf", 2);
    if (!result) throw new Error(`${diagnostics}`);
    return { pdf: result, unprintable: unprintableWords(inputs.data) };
  },
};
