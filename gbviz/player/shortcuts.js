// Three kinds of trace that can be redrawn by changing a few attributes of Plotly's own elements.
// Each function takes the trace's group and its points in pixels, and says whether it was enough.

import { setText } from "./dom.js";

const isThere = (pixel) => pixel.every(Number.isFinite);

export const isCloud = ({ mode, marker }) =>
  mode === "markers" && Object.keys(marker).join() === "color,size" &&
  !Object.values(marker).some(Array.isArray);

// Plain round markers as one path: moving hundreds of elements is what a browser is slow at.
export function drawCloud(group, pixels, trace) {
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

export function drawLine(group, pixels, { mode, line, fill }) {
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
export function moveMarks(group, pixels, trace, before) {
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
