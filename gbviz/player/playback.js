// The frames along the cursor. Once fetched, scrubbing and playing need no server.

import { prefersStillness } from "./dom.js";

const LONGEST_PLAY_MS = 12000;
const SLOWEST_FRAME_MS = 450;
const STILL_FRAME_MS = 1000; // with reduced motion, Play is a slide show of fewer frames

export class Playback {
  frames = new Map(); // position -> [frame, pool]
  batches = new Set();
  since = 0; // the change that last made all frames stale

  constructor(player) {
    this.player = player;
  }

  get cursor() {
    return this.player.board.cursor;
  }

  get position() {
    const { name, value } = this.cursor;
    const asked = this.player.link[name];
    // Python may have moved what the link asked for, such as a stage past the last tree.
    return Number(asked === undefined || asked === this.player.board.link[name] ? value : asked);
  }

  clear(sequence) {
    this.frames.clear();
    this.batches.clear();
    this.since = sequence;
    this.wanted = false;
  }

  add({ frames, pool, index }, sequence) {
    if (sequence < this.since) return;
    this.batches.add(index);
    for (const frame of frames) this.frames.set(frame.position, [frame, pool]);
    if (this.player.shown < this.player.sequence) this.showCurrent();
  }

  showCurrent() {
    const found = this.frames.get(this.position);
    if (found) {
      this.player.shown = this.player.sequence;
      this.player.screen.showFrame(...found);
    }
    return Boolean(found);
  }

  // Fetch the missing batches, nearest to the cursor first.
  async load() {
    const { player } = this;
    this.wanted = true;
    if (this.loading || !this.cursor || player.shown < this.since) return;
    const { ticks, name } = this.cursor;
    const size = player.board.batchSize;
    const here = (nearest(ticks, this.position) + 1) / size - 0.5;
    const [index] = Array.from({ length: Math.ceil(ticks.length / size) }, (_, i) => i)
      .filter((i) => !this.batches.has(i))
      .sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
    if (index === undefined) return;
    this.loading = true;
    const sequence = this.since;
    const link = Object.entries(player.link).filter(([key]) => key !== name);
    const batch = player.declined
      ? null
      : await player.ask({ ...Object.fromEntries(link), _batch: index });
    if (batch) this.add(batch, sequence);
    else if (player.lastCommit.sequence >= this.since) {
      this.waitsForSession = true;
      return player.askSession(index);
    }
    this.loading = false;
    if (batch && this.wanted) this.load();
  }

  // The session has answered, with frames or with a newer board.
  resume() {
    if (this.waitsForSession) this.loading = this.waitsForSession = false;
    if (this.wanted) this.load();
  }

  moveTo(position, when) {
    this.player.change({ [this.cursor.name]: position }, when);
    this.player.screen.bar.slider.showValue(position);
  }

  neighbour(direction) {
    const { ticks } = this.cursor;
    const here = this.position;
    return direction > 0
      ? ticks.find((tick) => tick > here)
      : ticks.findLast((tick) => tick < here);
  }

  step(direction) {
    this.stop();
    const next = this.neighbour(direction);
    const { step } = this.cursor; // Play skips late stages, but a step skips none
    if (next !== undefined) this.moveTo(step ? this.position + direction * step : next, "soon");
  }

  toggle() {
    if (this.timer) return this.pause();
    const { ticks } = this.cursor;
    this.load();
    if (this.neighbour(1) === undefined) this.moveTo(ticks[0], "never");
    const even = LONGEST_PLAY_MS / ticks.length;
    const pace = prefersStillness() ? STILL_FRAME_MS : Math.min(SLOWEST_FRAME_MS, even);
    const stride = Math.max(1, Math.round(pace / even));
    this.timer = setInterval(() => {
      const here = this.position;
      const next = ticks.filter((tick) => tick > here).slice(0, stride).at(-1);
      if (next === undefined || !this.player.screen.isConnected) this.pause();
      else if (this.frames.has(next)) this.moveTo(next, "never");
    }, pace);
    this.player.screen.bar.playing = true;
  }

  pause() {
    this.stop();
    this.player.commit();
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    this.player.screen.bar.playing = false;
  }
}

export function nearest(ticks, value) {
  const distance = (index) => Math.abs(ticks[index] - value);
  return ticks.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0);
}
