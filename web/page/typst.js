// The worker that makes a PDF. It is started for one printout, so that a game never waits for it.

const handlers = {
  async typeset(parts, { main, sources, inputs }) {
    const typst = await load(parts["typst.mjs"]);
    await typst.default({ module_or_path: parts["typst.wasm"] });
    const builder = new typst.TypstCompilerBuilder();
    builder.set_dummy_access_model();
    for (const [name, font] of Object.entries(parts)) {
      if (name.endsWith(".ttf")) await builder.add_raw_font(new Uint8Array(font));
    }
    const compiler = await builder.build();
    for (const [path, text] of Object.entries(sources)) compiler.add_source(path, text);
    const { result, diagnostics } = compiler.compile(main, Object.entries(inputs), "pdf", 2);
    if (!result) throw new Error(`${diagnostics}`);
    return result;
  },
};
