// Redraws one scatter trace whose arrays have changed, or an image, and nothing else.
//
// Plotly's cheapest public call, `animate`, first checks every trace against its whole schema,
// which takes longer than a screen frame lasts. This file goes straight to the scatter module's own
// `calc` and `plot`. They are internal, so Plotly's version is pinned and a browser test compares
// the result with a full redraw.

import { drawCloud, drawLine, isCloud, moveMarks } from "./shortcuts.js";

const NO_TRANSITION = { duration: 0 };
const FEW_MARKERS = 40;

export function redrawTrace(graph, index, trace) {
  const full = graph._fullData[index];
  const before = graph.data[index];
  graph.data[index] = full._input = trace;
  copyArrays(trace, full);
  full._length = trace.x.length;
  const points = full._module.calc(graph, full);
  Object.assign(points[0], { trace: full, t: {} });
  graph.calcdata[index] = points;

  const subplot = graph._fullLayout._plots[full.xaxis + full.yaxis];
  const { xaxis, yaxis } = subplot;
  const layer = subplot.plot.select(".scatterlayer");
  const group = layer.node().querySelector(`.trace${full.uid}`);
  const pixels = points.map(({ x, y }) => [xaxis.c2p(x), yaxis.c2p(y)]);
  const isInView = (point) => xaxis.isPtWithinRange(point) && yaxis.isPtWithinRange(point);
  const isDone = drawCloud(group, pixels, trace) || drawLine(group, pixels, trace) ||
    (points.every(isInView) && moveMarks(group, pixels, trace, before));
  if (!isDone) full._module.plot(graph, subplot, [points], layer, NO_TRANSITION);
}

// New pixels for the layout's images, which stay where they are.
export function redrawImages(graph, images) {
  graph.querySelectorAll(".imagelayer image").forEach((node, index) => {
    const { source } = images[index];
    // Plotly skips an image whose source it believes to be on show already.
    graph.layout.images[index].source = graph._fullLayout.images[index].source = source;
    node._imgSrc = source;
    node.setAttributeNS("http://www.w3.org/1999/xlink", "href", source);
  });
}

// A full redraw, in which `react` gets the clouds empty: it would make an element of each marker.
export function redrawAround(graph, traces, react) {
  for (const cloud of graph.querySelectorAll(".cloud")) cloud.remove();
  const isLarge = (trace) => isCloud(trace) && trace.x.length > FEW_MARKERS;
  react(traces.map((trace) => (isLarge(trace) ? { ...trace, x: [null], y: [null] } : trace)));
  traces.forEach((trace, index) => isLarge(trace) && redrawTrace(graph, index, trace));
}

function copyArrays(from, to) {
  for (const [key, value] of Object.entries(from)) {
    if (Array.isArray(value)) to[key] = value;
    else if (value?.constructor === Object && to[key]) copyArrays(value, to[key]);
  }
}
