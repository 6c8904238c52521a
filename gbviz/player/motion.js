// Charts that move. The figure's `meta` says how:
//
// - a trace with `from` glides from those heights to its own, when it first appears;
// - a layout with `again` has a button of that name, which repeats the glide;
// - a layout with `slides` gives that setting the x of a pointer that is dragged across it;
// - a layout with `surface` is drawn by surface.js, and can be turned.

import { Plot } from "./charts.js";
import { element, prefersStillness, setAttributes, setText } from "./dom.js";
import { plotArea } from "./internals.js";
import { Surface } from "./surface.js";

const WAIT_MS = 900; // to see where things start
const GLIDE_MS = 1600;

const eased = (share) => (1 - Math.cos(Math.PI * Math.min(Math.max(share, 0), 1))) / 2;

export class MovingPlot extends Plot {
  constructor(handlers) {
    super(handlers);
    this.again = element("button", { type: "button", class: "again" });
    this.again.onclick = () => this.glide(WAIT_MS / 3);
    this.node.addEventListener("pointerdown", (event) => this.grab(event));
  }

  draw(chart, pool, theme) {
    const movers = chart.traces.filter((key) => pool[key].meta?.from).join();
    const isNew = movers !== this.movers;
    Object.assign(this, { movers, latest: [chart, pool, theme] });
    this.meta = pool[chart.layout].meta ?? {};
    this.node.classList.toggle("draggable", Boolean(this.meta.slides || this.meta.surface));
    if (movers && isNew && !prefersStillness()) this.glide(WAIT_MS);
    else this.paint();
    if (!this.meta.again) return this.again.remove();
    setText(this.again, this.meta.again);
    if (!this.again.isConnected) this.node.after(this.again);
  }

  glide(wait) {
    this.start = performance.now() + wait;
    this.paint();
  }

  paint() {
    const [chart, pool, theme] = this.latest;
    cancelAnimationFrame(this.request);
    if (this.meta.surface) {
      this.surface ??= new Surface(this.node, () => this.paint());
      super.draw(...this.surface.figure(chart, pool, theme), theme);
      const keys = this.handlers.keysId;
      setAttributes(this.node, { role: "application", tabindex: 0, "aria-describedby": keys });
      return;
    }
    const share = this.movers && this.start
      ? eased((performance.now() - this.start) / GLIDE_MS)
      : 1;
    if (share === 1) return super.draw(chart, pool, theme);
    super.draw(...partWay(chart, pool, share), theme);
    this.request = requestAnimationFrame(() => this.paint());
  }

  grab(pressed) {
    const { slides, surface } = this.meta ?? {};
    if (pressed.button || !(slides || surface)) return;
    const follow = surface ? this.surface.grab(pressed) : (event) => this.slide(event);
    const done = new AbortController();
    const until = { signal: done.signal };
    // While the mouse is down, Plotly covers the page, so its moves do not reach the chart.
    addEventListener("pointermove", follow, until);
    addEventListener("pointerup", (event) => (follow(event), done.abort()), until);
    addEventListener("pointercancel", () => done.abort(), until); // the finger is scrolling
  }

  slide({ clientX, type }) {
    const { name, low, high, decimals } = this.meta.slides;
    const { left, width } = plotArea(this.node);
    const [first, last] = this.node.layout.xaxis.range;
    const x = Math.min(Math.max(first + ((clientX - left) / width) * (last - first), low), high);
    this.handlers.change({ [name]: +x.toFixed(decimals) }, type === "pointerup" ? "now" : "never");
  }

  remove() {
    cancelAnimationFrame(this.request);
    super.remove();
  }
}

// The chart and its pool, with each gliding trace at `share` of its way.
function partWay(chart, pool, share) {
  const moved = { ...pool };
  const traces = chart.traces.map((key) => {
    const { y, meta } = pool[key];
    if (!meta?.from) return key;
    const heights = y.map((end, i) =>
      end === null ? null : end + (1 - share) * (meta.from[i] - end)
    );
    moved[`${key} ${share}`] = { ...pool[key], y: heights };
    return `${key} ${share}`;
  });
  return [{ ...chart, traces }, moved];
}
