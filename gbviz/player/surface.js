// A surface that can be turned, painted from back to front on a plain canvas: it needs no GPU.
// charts/surface.py gives every height and place as a share of a box. The painting becomes the
// backdrop of a Plotly figure, and so is sized and saved like any chart.

import { element } from "./dom.js";

const BOX_HEIGHT = 0.6; // its floor is 1 by 1
const RADIANS_PER_PIXEL = 0.01;
const KEYS = { ArrowLeft: [-15, 0], ArrowRight: [15, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };
const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const mixed = (from, to, share) => from.map((value, i) => value + share * (to[i] - value));

export class Surface {
  canvas = element("canvas");
  turn = -0.6;
  tilt = 0.5;

  constructor(node, repaint) {
    Object.assign(this, { node, repaint });
    node.addEventListener("keydown", ({ key }) => KEYS[key] && this.rotate(...KEYS[key]));
  }

  // Returns what to call with each move of that pointer.
  grab(last) {
    return (event) => {
      this.rotate(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    };
  }

  rotate(right, down) {
    this.turn += right * RADIANS_PER_PIXEL;
    this.tilt = Math.min(Math.max(this.tilt + down * RADIANS_PER_PIXEL, 0), Math.PI / 2);
    this.repaint();
  }

  // The chart and the pool that show the painting.
  figure(chart, pool, theme) {
    const { meta, ...layout } = pool[chart.layout];
    const colours = meta.surface.colours.map((colour) => theme.colours[colour] ?? colour);
    const [heights, rows, labels] = chart.traces.map((key) => pool[key]);
    this.prepare(theme.font);
    this.paint(meta.surface, heights.y, rows, colours);
    const place = { xref: "paper", yref: "paper", x: 0, y: 1, sizex: 1, sizey: 1 };
    const images = [{
      ...place,
      layer: "below",
      sizing: "stretch",
      source: this.canvas.toDataURL(),
    }];
    const key = [chart.layout, chart.traces, this.turn, this.tilt].join();
    const parts = { [key]: { ...layout, images }, [`${key} labels`]: this.placed(labels) };
    return [{ ...chart, traces: [`${key} labels`], layout: key }, parts];
  }

  prepare(font) {
    const { clientWidth: width, clientHeight: height } = this.node;
    const sharpness = Math.min(devicePixelRatio, 2);
    Object.assign(this.canvas, { width: width * sharpness, height: height * sharpness });
    this.pen = this.canvas.getContext("2d", { willReadFrequently: true });
    this.pen.setTransform(
      sharpness,
      0,
      0,
      sharpness,
      this.canvas.width / 2,
      this.canvas.height / 2,
    );
    this.pen.font = `13px ${font}`;
    const boxHeight = Math.SQRT2 * Math.sin(this.tilt) + BOX_HEIGHT * Math.cos(this.tilt);
    this.scale = Math.min(width / 1.6, height / Math.max(boxHeight + 0.15, 1.35));
    Object.assign(this, { width, height });
  }

  // Pixels right and down from the centre, and the distance from the eye.
  project(across, along, up) {
    const [x, y, z] = [across - 0.5, along - 0.5, (up - 0.5) * BOX_HEIGHT];
    const { turn, tilt, scale } = this;
    const right = x * Math.cos(turn) - y * Math.sin(turn);
    const away = x * Math.sin(turn) + y * Math.cos(turn);
    const rise = away * Math.sin(tilt) + z * Math.cos(tilt);
    return [scale * right, -scale * rise, away * Math.cos(tilt) - z * Math.sin(tilt)];
  }

  paint({ cells, levels }, heights, rows, [low, middle, high, ink, faint]) {
    const floor = CORNERS.map((corner) => this.project(...corner, 0));
    this.outline(floor, faint);
    this.outline([0, 1].map((up) => this.project(...this.leftmost, up)), faint);

    const tints = [low, middle, high].map(channels);
    const tint = (up) =>
      mixed(tints[1], tints[up < 0.5 ? 0 : 2], Math.min(Math.abs(2 * up - 1), 1));
    const parts = [];
    for (let j = 0; j < cells - 1; j++) {
      for (let i = 0; i < cells - 1; i++) {
        const ups = CORNERS.map(([a, b]) => heights[(j + b) * cells + i + a] / levels);
        const at = CORNERS.map(([a, b], k) =>
          this.project((i + a) / (cells - 1), (j + b) / (cells - 1), ups[k])
        );
        // Walls are darker than floors, and more so in one direction than in the other.
        const steepness = 7 * Math.abs(ups[1] - ups[0]) + 4 * Math.abs(ups[3] - ups[0]);
        const shade = mixed(tint((ups[0] + ups[2]) / 2), [0, 0, 0], Math.min(steepness, 0.35));
        parts.push([(at[0][2] + at[2][2]) / 2, () => this.outline(at, `rgb(${shade})`, true)]);
      }
    }
    rows.customdata.forEach((up, i) => {
      const at = this.project(rows.x[i], rows.y[i], up);
      parts.push([at[2] - 1.5 / cells, () => this.dot(at, `rgb(${tint(up)})`, ink)]);
    });
    for (const [, draw] of parts.sort((a, b) => b[0] - a[0])) draw();
  }

  // The axes' texts, in their places: for each axis its low end, its name and its high end.
  placed(labels) {
    const nearSide = (way, gap) => (way > 0 ? -gap : 1 + gap);
    const marks = [[0.04, 0.09], [0.5, 0.22], [0.96, 0.09]];
    const isFromAbove = this.tilt > 1.3; // the upright axis is then a point
    const places = [
      ...marks.map(([at, gap]) => this.project(at, nearSide(Math.cos(this.turn), gap), 0)),
      ...marks.map(([at, gap]) => this.project(nearSide(Math.sin(this.turn), gap), at, 0)),
      ...[0.04, 1.17, 1].map((up) => {
        const [right, down] = this.project(...this.leftmost, up);
        return [right - 16, isFromAbove ? NaN : down];
      }),
    ];
    const x = places.map(([right], i) => {
      const room = (this.width - this.pen.measureText(labels.text[i]).width) / 2 - 2;
      return 0.5 + Math.min(Math.max(right, -room), room) / this.width;
    });
    return { ...labels, x, y: places.map(([, down]) => 0.5 - down / this.height) };
  }

  get leftmost() {
    return CORNERS.reduce((a, b) => (this.project(...b, 0)[0] < this.project(...a, 0)[0] ? b : a));
  }

  outline(points, colour, isFilled) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.closePath();
    pen.fillStyle = pen.strokeStyle = colour;
    if (isFilled) pen.fill();
    pen.stroke();
  }

  dot([x, y], colour, rim) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(x, y, 2.6, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: colour, strokeStyle: rim });
    pen.fill();
    pen.stroke();
  }
}
