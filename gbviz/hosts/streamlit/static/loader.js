// Fetches app.js, once for the tab, and tries again until it has come. Python fills in FILES.
// The address that the tab first loaded is the one that Streamlit finds its own files from, too.
globalThis.gbviz ??= (async () => {
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name).href;
  const files = FILES;
  for (let round = 0;; round++) {
    for (const path of files.app) {
      // A browser remembers that an import has failed, so each round needs a new address.
      const app = await import(`${root}${path}${round ? `?${round}` : ""}`).catch(() => null);
      if (app) return app.start(root, files);
    }
    await new Promise((done) => setTimeout(done, 1000));
  }
})();
