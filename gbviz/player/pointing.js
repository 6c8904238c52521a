// Pointing into a chart, by mouse, finger or keyboard. The figure says what a click means:
//
// - a trace with `meta.sets` has points to pick, each of which gives that setting its `customdata`;
// - a layout with `meta.appends` is a plane, and a click anywhere on it is reported as a place.

import { element, setAttributes, setText } from "./dom.js";
import { axesOf, plotArea } from "./internals.js";

const TAP_PIXELS = 8; // a pointer that moves further is scrolling
const FINGER_PIXELS = 24;
const PLANE_STEP = 1 / 24; // with Shift, an eighth of it
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const within = (value, most) => Math.min(Math.max(value, 0), most);

export class Pointing {
  place = [0.5, 0.5]; // on a plane, as shares of its axes
  chosen = [0, 0]; // among points: the trace, and the point from the left

  constructor(graph, handlers) {
    Object.assign(this, { graph, handlers });
    this.ring = graph.appendChild(element("div", { class: "ring", hidden: "" }));
    graph.on("plotly_click", ({ points: [{ data, customdata }] }) => {
      if (data.meta?.sets && !this.plane && !this.isHandled) {
        handlers.pick(data.meta.sets, customdata);
      }
    });
    graph.on("plotly_hover", ({ points: [{ data }] }) => {
      graph.classList.toggle("pickable", Boolean(data.meta?.sets));
    });
    graph.on("plotly_unhover", () => graph.classList.remove("pickable"));
    // While the mouse is down, Plotly covers the page, so the release does not reach the chart.
    const release = (event) => this.onRelease(event);
    graph.onpointercancel = () => removeEventListener("pointerup", release);
    graph.onpointerdown = (event) => {
      [this.pressed, this.isHandled] = [event, false];
      addEventListener("pointerup", release, { once: true });
    };
    graph.onkeydown = (event) => this.onKey(event);
    graph.onfocus = () => graph.matches(":focus-visible") && this.move(0, 0);
    graph.onblur = () => {
      this.ring.hidden = true;
      setText(handlers.status, "");
    };
  }

  // After a full redraw: only then can a chart gain or lose its use for clicks.
  update() {
    const { graph } = this;
    this.plane = graph.layout.meta?.appends ? graph.layout.meta : null;
    graph.classList.toggle("plane", Boolean(this.plane));
    if (this.plane || graph.data.some((trace) => trace.meta?.sets)) {
      const keys = this.handlers.keysId;
      return setAttributes(graph, { role: "application", tabindex: 0, "aria-describedby": keys });
    }
    setAttributes(graph, { role: "img" });
    for (const name of ["tabindex", "aria-describedby"]) graph.removeAttribute(name);
  }

  // For each trace that has any, its points to pick, from left to right.
  get targets() {
    const [across, up] = axesOf(this.graph);
    const points = ({ meta, customdata, x, y, type }) =>
      customdata
        .map((value, i) => {
          const at = [across.share(x[i]), up.share(y[i])];
          return { name: meta.sets, value, at, type };
        })
        .filter(({ at }) => at.every((share) => Math.abs(share - 0.5) < 0.6))
        .sort((a, b) => a.at[0] - b.at[0] || b.at[1] - a.at[1]);
    return this.graph.data.filter((trace) => trace.meta?.sets).map(points).filter((p) => p.length);
  }

  onRelease({ clientX, clientY, button, pointerType }) {
    const { pressed } = this;
    this.graph.blur(); // after a click, the arrow keys go on stepping the cursor
    if (button || !this.graph.isConnected) return;
    if (Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > TAP_PIXELS) return;
    const { left, bottom, width, height } = plotArea(this.graph);
    const place = [(clientX - left) / width, (bottom - clientY) / height];
    if (this.plane) {
      if (place.every((share) => share === within(share, 1))) this.handlers.mark(this.plane, place);
    } else if (pointerType !== "mouse") {
      // Plotly picks what the mouse has hovered over, and a finger does not hover.
      const distance = ({ at }) =>
        Math.hypot((at[0] - place[0]) * width, (at[1] - place[1]) * height);
      const [nearest] = this.targets.flat().sort((a, b) => distance(a) - distance(b));
      this.isHandled = nearest?.type === "scatter" && distance(nearest) < FINGER_PIXELS;
      if (this.isHandled) this.handlers.pick(nearest.name, nearest.value);
    }
  }

  onKey(event) {
    const isClick = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.metaKey || event.ctrlKey || !(isClick || event.key in ARROWS)) return;
    event.preventDefault();
    const target = this.move(...(ARROWS[event.key] ?? [0, 0]), event.shiftKey);
    if (!isClick || event.repeat) return;
    if (this.plane) this.handlers.mark(this.plane, this.place);
    else if (target) this.handlers.pick(target.name, target.value);
  }

  move(right, up, isShifted) {
    return this.plane
      ? this.moveOnPlane(right, up, isShifted)
      : this.moveAmong(right, up, isShifted);
  }

  moveOnPlane(right, up, isFine) {
    const step = isFine ? PLANE_STEP / 8 : PLANE_STEP;
    this.place = [right, up].map((way, i) => within(this.place[i] + way * step, 1));
    const values = axesOf(this.graph).map(({ range: [low, high], title }, i) =>
      `${title.text} ${Number((low + this.place[i] * (high - low)).toPrecision(3))}`
    );
    this.point(this.place, values.join("; "));
  }

  // Left and right go along a trace, ten at a time with Shift. Up and down go to another trace.
  moveAmong(right, up, isFast) {
    const { targets } = this;
    if (!targets.length) return;
    const trace = (this.chosen[0] - up + targets.length) % targets.length;
    const index = within(this.chosen[1] + right * (isFast ? 10 : 1), targets[trace].length - 1);
    const target = targets[trace][index];
    this.chosen = [trace, index];
    const { name, value, at } = target;
    const shown = typeof value === "number" ? Number(value.toPrecision(6)) : value;
    this.point(at, `${this.handlers.labelOf(name)} ${shown}`);
    return target;
  }

  point([across, up], text) {
    const [x, y] = axesOf(this.graph);
    this.ring.style.left = `${x.pixel(across)}px`;
    this.ring.style.top = `${y.pixel(up)}px`;
    this.ring.hidden = false;
    this.ring.scrollIntoView({ block: "nearest", inline: "nearest" });
    setText(this.handlers.status, text);
  }
}
