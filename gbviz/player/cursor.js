// The cursor bar: step back, play, step forward, and the cursor's slider.

import { slider } from "./controls.js";
import { element, setAttributes, setHtml, setText } from "./dom.js";

const ICONS = {
  back: "M5 4h2v12H5zM16 4v12l-8-6z",
  play: "M6 3v14l11-7z",
  pause: "M5 4h4v12H5zM11 4h4v12h-4z",
  forward: "M13 4h2v12h-2zM4 4v12l8-6z",
};

const icon = (name) =>
  `<svg viewBox="0 0 20 20" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

export class CursorBar {
  constructor(player) {
    this.player = player;
    const button = (onclick) => Object.assign(element("button", { type: "button" }), { onclick });
    this.buttons = {
      back: button(() => player.playback.step(-1)),
      play: button(() => player.playback.toggle()),
      forward: button(() => player.playback.step(1)),
    };
    this.slider = slider((changes, when) => {
      player.playback.stop();
      player.change(changes, when);
    });
    const parts = [...Object.values(this.buttons), this.slider.node];
    this.node = element("div", { class: "cursor" }, ...parts);
    // Reaching for the cursor is the moment to fetch its frames.
    for (const type of ["pointerenter", "focusin"]) {
      this.node.addEventListener(type, () => player.playback.load());
    }
    addEventListener("keydown", this.onKey);
  }

  // The arrow keys step from anywhere that has no use of its own for them.
  onKey = (event) => {
    if (!this.node.isConnected) return removeEventListener("keydown", this.onKey);
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.target.closest(
      "input, select, textarea, canvas, [role=tab], .body[tabindex], .figure",
    );
    if (!direction || taken || event.altKey || event.metaKey || !this.board?.cursor) return;
    event.preventDefault();
    this.player.playback.step(direction);
  };

  show(board, pending) {
    this.board = board;
    this.buttons.play.hidden = board.stepwise;
    this.node.classList.toggle("stepwise", board.stepwise);
    this.node.hidden = !board.cursor;
    if (board.cursor) this.slider.update(board.cursor, pending, board.words);
    this.playing = Boolean(this.isPlaying);
  }

  set playing(playing) {
    this.isPlaying = playing;
    if (!this.board) return;
    const { words, stepwise } = this.board;
    for (const [name, button] of Object.entries(this.buttons)) {
      const role = name === "play" && playing ? "pause" : name;
      setAttributes(button, { "aria-label": words[role], title: words[role], class: name });
      if (stepwise) setText(button, words[role]);
      else setHtml(button, icon(role));
    }
  }

  markEnds(position) {
    if (!this.board.stepwise) return;
    const { ticks } = this.board.cursor;
    setAttributes(this.buttons.back, { "aria-disabled": position === ticks[0] });
    setAttributes(this.buttons.forward, { "aria-disabled": position === ticks.at(-1) });
  }
}
