// A grid of panels. Those out of sight are drawn once the visible ones have come to rest.

import { hasPlotly, plotlyLoaded } from "./charts.js";
import { element, KeyedList, setAttributes, setHtml, setText } from "./dom.js";
import { MovingPlot } from "./motion.js";
import { saveMenu } from "./saving.js";
import { Sheet } from "./sheet.js";

const REST_MS = 120;

function panel(kind, handlers) {
  const title = element("h2");
  const plot = kind === "chart" ? new MovingPlot(handlers) : null;
  const sheet = kind === "sheet" ? new Sheet(handlers.edit) : null;
  const body = element("div", { class: "body" }, (plot ?? sheet)?.node ?? "");
  const node = element(
    "section",
    { class: kind === "note" ? "panel" : `panel ${kind}` },
    title,
    body,
  );
  let latest, timer;
  let visible = true;
  if (plot) node.append(saveMenu(plot.node, () => latest[0]));

  const name = (content) => {
    setText(title, content.title);
    title.hidden = !content.title;
    if (plot) setAttributes(plot.node, { "aria-label": content.description });
  };
  const draw = () => {
    const [content, pool, theme, pending] = latest;
    name(content);
    setAttributes(node, { "aria-busy": Boolean(plot) && !hasPlotly() });
    if (sheet) return sheet.show(pool[content.sheet], pool[content.words], pending);
    if (!plot) return setHtml(body, pool[content.html]);
    if (hasPlotly()) plot.draw(content, pool, theme);
  };
  if (plot && !hasPlotly()) plotlyLoaded.then(() => node.isConnected && draw());
  // After the page was rearranged, the observer's word on what is in sight is out of date.
  const update = (content, isRearranged, ...rest) => {
    latest = [content, ...rest];
    const size = `--span:${content.span};--rows:${content.height ?? 1};--least:${
      content.minWidth ?? 0
    }px`;
    if (plot && size !== node.getAttribute("style")) plot.size = null; // or it is drawn twice
    setAttributes(node, { "data-panel": content.id, style: size });
    if (isRearranged) name(content); // so that drawing it later moves nothing
    clearTimeout(timer);
    if (isRearranged && plot ? node.getBoundingClientRect().top < innerHeight : visible) draw();
    else {
      setAttributes(node, { "aria-busy": true });
      timer = setTimeout(draw, REST_MS);
    }
  };

  const sight = new IntersectionObserver((entries) => (visible = entries.at(-1).isIntersecting));
  sight.observe(node);
  const size = new ResizeObserver(() => {
    // What scrolls must be reachable by keyboard.
    if (body.scrollWidth > body.clientWidth) body.tabIndex = 0;
    else body.removeAttribute("tabindex");
    if (!plot || !node.isConnected) return;
    body.scrollLeft = (body.scrollWidth - body.clientWidth) / 2; // a tree's root is in the middle
    plot.size = null;
    if (plot.drawn) draw();
  });
  size.observe(body);
  const remove = () => {
    clearTimeout(timer);
    sight.disconnect();
    size.disconnect();
    plot?.remove();
  };
  return { node, update, remove };
}

export function panelList(parent, handlers) {
  const keyOf = (content) => `${content.id} ${content.kind}`;
  return new KeyedList(parent, keyOf, (content) => panel(content.kind, handlers));
}
