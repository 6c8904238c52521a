// Puts the board's page into an iframe, and carries its questions to the kernel. The iframe keeps
// the notebook's styles, keys and own Plotly apart from the board's, and makes the cell its screen.

const PLOTLY = Symbol.for("gbviz plotly.js"); // one address for all cells, so it is compiled once

function render({ model, el }) {
  const waiting = new Map();
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const id = `${Math.random()}`; // every view of this widget hears every answer
      waiting.set(id, ([bytes]) => (bytes ? resolve(new Blob([bytes])) : reject()));
      model.send({ id, ...request });
    });
  const hear = ({ id }, buffers) => {
    waiting.get(id)?.(buffers ?? []);
    waiting.delete(id);
  };
  model.on("msg:custom", hear);

  const note = Object.assign(document.createElement("p"), { textContent: model.get("waiting") });
  const frame = Object.assign(document.createElement("iframe"), { title: "gbviz" });
  frame.style.cssText = `display:block;width:100%;height:${model.get("height")}px;border:0`;
  frame.kernel = {
    send: async (query) => (await ask({ query })).arrayBuffer(),
    plotly: async (
      unzip,
    ) => (globalThis[PLOTLY] ??= URL.createObjectURL(await unzip(await ask({})))),
    shown: () => note.remove(),
  };
  frame.srcdoc = model.get("page");

  // Notebooks share no way of announcing their theme, but on a dark one the text is light.
  const followTheme = () => {
    const isDark = Number(getComputedStyle(el).color.match(/\d+/)?.[0]) > 128;
    frame.style.colorScheme = isDark ? "dark" : "light";
  };
  const timer = setInterval(followTheme, 1000);
  frame.onload = followTheme;
  el.append(note, frame);
  return () => {
    clearInterval(timer);
    model.off("msg:custom", hear);
  };
}

export default { render };
