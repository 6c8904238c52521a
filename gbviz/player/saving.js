// Saves a chart as a picture, under its title and on the page's background.

import { element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 12;
const TITLE_SIZE = 15;
const LINE_HEIGHT = 20;
const PNG_SCALE = 3; // sharp in print and on a projector
const ARROW = "M9 3h2v7.2l2.6-2.6L15 9l-5 5-5-5 1.4-1.4L9 10.2zM4 15h12v2H4z";

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function wrapped(text, font, width) {
  const pen = Object.assign(element("canvas").getContext("2d"), { font });
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

async function asSvg(graph, title) {
  const style = getComputedStyle(graph);
  const { width, height } = graph.layout;
  // A picture cannot load the page's own font, so it gets one that every machine has.
  const family = "Arial, Helvetica, sans-serif";
  // Plotly draws afresh from `data` and `layout`, which internals.js keeps up to date.
  const layout = { ...graph.layout, font: { ...graph.layout.font, family } };
  const options = { format: "svg", width, height, imageDataOnly: true };
  const source = await globalThis.Plotly.toImage({ data: graph.data, layout }, options);
  const chart = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;

  const font = `bold ${TITLE_SIZE}px ${family}`;
  const lines = wrapped(title, font, width);
  const top = MARGIN + lines.length * LINE_HEIGHT;
  const size = { width: width + 2 * MARGIN, height: height + top + MARGIN };
  const heading = lines.map((line, i) => {
    const y = MARGIN + TITLE_SIZE + i * LINE_HEIGHT;
    return shape("text", { x: MARGIN, y, fill: style.color, style: `font:${font}` }, line);
  });
  const picture = shape(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, style: "image-rendering:pixelated" },
    shape("title", {}, title),
    shape("desc", {}, graph.ariaLabel),
    shape("rect", { ...size, fill: style.getPropertyValue("--paper") }),
    ...heading,
    shape("g", { transform: `translate(${MARGIN} ${top})` }, chart),
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function asPng(graph, title) {
  const image = element("img", { src: URL.createObjectURL(await asSvg(graph, title)) });
  await image.decode();
  const [width, height] = [PNG_SCALE * image.width, PNG_SCALE * image.height];
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A small button that unfolds into the two formats. Their names need no translation.
// `describe()` gives the chart's current { id, title }.
export function saveMenu(graph, describe) {
  const icon = shape("svg", { viewBox: "0 0 20 20", "aria-hidden": true });
  icon.append(shape("path", { d: ARROW }));
  const name = "PNG / SVG";
  const toggle = element("button", { type: "button", "aria-label": name, title: name }, icon);
  const formats = element("span");
  const unfold = (isOpen) => {
    if (formats.contains(document.activeElement)) toggle.focus();
    formats.hidden = !isOpen;
    toggle.ariaExpanded = isOpen;
  };
  for (const [format, make] of Object.entries({ png: asPng, svg: asSvg })) {
    const button = element("button", { type: "button" }, format.toUpperCase());
    button.onpointerdown = (event) => event.preventDefault(); // Safari would move the focus away
    button.onclick = async () => {
      const { id, title } = describe();
      unfold(false);
      download(await make(graph, title), `${id.replaceAll(" ", "-")}.${format}`);
    };
    formats.append(button);
  }
  unfold(false);
  toggle.onclick = () => {
    toggle.focus();
    unfold(formats.hidden);
  };
  const menu = element("div", { class: "save" }, toggle, formats);
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && unfold(false));
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (!menu.contains(relatedTarget)) unfold(false);
  });
  return menu;
}
