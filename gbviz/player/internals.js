// All that we need of Plotly's internals: its axes, and redrawing one trace or image on its own.
//
// Plotly's cheapest public call, `animate`, first checks every trace against its whole schema,
// which takes longer than a screen frame lasts. This file goes straight to the scatter module's own
// `calc` and `plot`, or to its SVG elements. So Plotly's version is bounded, the server checks these
// names as it starts, and a browser test compares the result with a full redraw.

import { setText } from "./dom.js";

const NO_TRANSITION = { duration: 0 };
const FEW_MARKERS = 40;

// Each axis's range and title, and the conversions from a value to a share of it, and on to pixels.
export const axesOf = ({ _fullLayout: { xaxis, yaxis } }) =>
  [xaxis, yaxis].map((axis, isUpward) => {
    const flip = (share) => (isUpward ? 1 - share : share);
    return {
      range: axis.range,
      title: axis.title,
      share: (value) => flip(axis.d2p(value) / axis._length),
      pixel: (share) => axis._offset + flip(share) * axis._length,
    };
  });

export const plotArea = (graph) => graph.querySelector(".nsewdrag").getBoundingClientRect();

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

// Three kinds of trace that can be redrawn by changing a few attributes of Plotly's own elements.
// Each function takes the trace's group and its points in pixels, and says whether it was enough.

const isThere = (pixel) => pixel.every(Number.isFinite);

const isCloud = ({ mode, marker }) =>
  mode === "markers" && Object.keys(marker).join() === "color,size" &&
  !Object.values(marker).some(Array.isArray);

// Plain round markers as one path: moving hundreds of elements is what a browser is slow at.
function drawCloud(group, pixels, trace) {
  if (!isCloud(trace)) return false;
  const dots = group.querySelector(".points");
  if (!dots.firstChild?.classList.contains("cloud")) {
    const { color, size } = trace.marker;
    dots.replaceChildren(document.createElementNS(dots.namespaceURI, "path"));
    dots.firstChild.setAttribute("class", "cloud");
    dots.firstChild.style.cssText = `stroke:${color};stroke-width:${size};stroke-linecap:round`;
  }
  dots.firstChild.setAttribute("d", pixels.filter(isThere).map((at) => `M${at}h0`).join(""));
  return true;
}

const STEPS = { linear: (at) => `L${at}`, hv: ([x, y]) => `H${x}V${y}` };

function drawLine(group, pixels, { mode, line, fill }) {
  const step = mode === "lines" && !fill && STEPS[line?.shape];
  const [path, ...others] = group.querySelectorAll(".js-line");
  if (!step || !path) return false;
  const goesOn = (i) => i > 0 && isThere(pixels[i - 1]);
  const parts = pixels.map((at, i) => (!isThere(at) ? "" : goesOn(i) ? step(at) : `M${at}`));
  path.setAttribute("d", parts.join(""));
  for (const other of others) other.remove();
  return true;
}

const looks = (trace) => JSON.stringify({ ...trace, x: 0, y: 0, text: 0, customdata: 0 });

// Markers and plain texts that are as many as before, and look as they did.
function moveMarks(group, pixels, trace, before) {
  const found = { markers: group.querySelectorAll(".point"), text: group.querySelectorAll("text") };
  const areAllDrawn = trace.mode.split("+").every((kind) => found[kind]?.length === pixels.length);
  const hasMarkup = /[<&]/.test(trace.text) || group.querySelector("tspan, [display=none]");
  if (!areAllDrawn || hasMarkup || looks(trace) !== looks(before)) return false;
  found.markers.forEach((node, i) => node.setAttribute("transform", `translate(${pixels[i]})`));
  found.text.forEach((node, i) => {
    node.setAttribute("x", pixels[i][0]);
    node.setAttribute("y", pixels[i][1]);
    if (Array.isArray(trace.text)) setText(node, trace.text[i]);
  });
  return true;
}
