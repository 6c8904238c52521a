// Hands figures to Plotly, by the cheapest call that gives the right picture.

import { addToHead, element } from "./dom.js";
import { Pointing } from "./pointing.js";
import { redrawAround, redrawImages, redrawTrace } from "./internals.js";

const CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
};

let Plotly, announce;

// A host may show a board before plotly.js has come. Its charts then wait for this.
export const plotlyLoaded = new Promise((resolve) => (announce = resolve));
export const hasPlotly = () => Boolean(Plotly);

export async function loadPlotly(addresses) {
  for (const src of addresses) {
    await addToHead(element("script", { src }));
    if ((Plotly = window.Plotly)) return announce();
  }
}

// A copy in the theme's colours. Plotly changes what it is given, so the pool's own must stay out.
function themed(value, colours, isColour = false) {
  if (typeof value === "string") return isColour ? (colours[value] ?? value) : value;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) {
    const plain = !isColour && (value[0] === null || typeof value[0] !== "object");
    return plain ? value : value.map((item) => themed(item, colours, isColour));
  }
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, item]) => [key, themed(item, colours, key.includes("color"))]),
  );
}

// All of a trace but the contents of its arrays.
const style = (trace) => JSON.stringify(trace, (_, value) => (Array.isArray(value) ? [] : value));

// All of a layout but the pixels of its images.
const outline = (layout) => JSON.stringify(layout, (key, value) => (key === "source" ? "" : value));

export class Plot {
  node = element("div", { class: "figure", role: "img", style: "image-rendering: pixelated" });
  revision = 0;

  constructor(handlers) {
    this.handlers = handlers;
  }

  draw(chart, pool, theme) {
    const before = this.drawn;
    const { width, height } = (this.size ??= this.measure());
    const traces = chart.traces.map((key) => pool[key]);
    const frame = [outline(pool[chart.layout]), traces.length, theme.name, width, height].join();
    this.drawn = { frame, layout: chart.layout, keys: chart.traces, traces };
    if (before?.frame === frame) {
      const changed = [...traces.keys()].filter((i) => chart.traces[i] !== before.keys[i]);
      if (
        changed.every((i) =>
          traces[i].type === "scatter" && style(traces[i]) === style(before.traces[i])
        )
      ) {
        if (chart.layout !== before.layout) redrawImages(this.node, pool[chart.layout].images);
        return changed.forEach((i) => redrawTrace(this.node, i, themed(traces[i], theme.colours)));
      }
    }
    const layout = { ...themed(pool[chart.layout], theme.colours), width, height };
    layout.font = { ...layout.font, family: theme.font };
    layout.datarevision = ++this.revision; // never let Plotly skip the redraw
    const react = (data) => Plotly.react(this.node, data, layout, CONFIG);
    redrawAround(this.node, themed(traces, theme.colours), react);
    (this.pointing ??= new Pointing(this.node, this.handlers)).update();
  }

  measure() {
    return { width: this.node.clientWidth, height: this.node.clientHeight };
  }

  remove() {
    Plotly?.purge(this.node);
  }
}
