// Keeps the picture in step with the link. Python computes the picture, and a transport fetches it:
//
// - `frames(page, parameters)` resolves to a link's board, or with `_batch` to a stretch of its
//   cursor's frames; or to null, where only a commit can get them.
// - `commit({ sequence, link, batch, file, decision })` makes a link the current one. The host
//   answers by calling `receive`, also with the batch or the file if one was asked for. A decision
//   is about the visitor's table, and so stays out of the link.
// - `open(address, kept)` goes to a link on any page, and takes the `kept` settings along.
// - `stops(page, link, name, values)` is optional. It resolves to `{ boards, pool }`: the link's
//   boards with that setting at each of the values, or at only the first few; or to null.
//
// Previews and commits take their numbers from one sequence, and an older reply is dropped.

import { Guesses } from "./guesses.js";
import { Playback } from "./playback.js";
import { download } from "./saving.js";
import { Screen } from "./screen.js";

const KEY_PAUSE_MS = 300; // a run of key presses becomes one step of the history

export class Player {
  link = {}; // the last link from Python, plus what the visitor has changed since
  sequence = 0; // of the newest change
  shown = 0; // of the change on screen
  committed = 0;

  constructor(parent, transport) {
    this.transport = transport;
    this.screen = new Screen(parent, this);
    this.playback = new Playback(this);
    this.guesses = new Guesses(this);
  }

  receive({ board, batch, sequence = null, problems = [], contents, fileName, file }) {
    if (fileName) download(new Blob([file]), fileName);
    if (contents) this.screen.showContents(contents);
    board.notices.unshift(...problems);
    if (sequence === null) {
      // Not an answer to a commit: a first visit, Back, or a widget elsewhere on the page.
      clearTimeout(this.commitTimer);
      this.playback.stop();
      this.playback.clear(++this.sequence);
      this.guesses.clear();
      sequence = this.committed = this.sequence;
      this.lastCommit = { sequence, link: board.link };
    }
    if (batch) this.playback.add(batch, sequence);
    else this.declined = false; // new settings deserve a new try
    if (sequence >= this.committed) this.screen.busy = false;
    if (sequence === this.sequence) this.link = board.link;
    this.show(board, sequence);
    // What was refused may have been typed far below the notices.
    if (problems.length && !batch) this.screen.notices.parent.scrollIntoView({ block: "nearest" });
    this.playback.resume();
    if (sequence === this.sequence) this.askForMore(board);
  }

  // An unfinished board is asked for again, for as long as each answer brings something new.
  askForMore({ unfinished, frames }) {
    const before = this.draft;
    this.draft = unfinished && JSON.stringify([this.sequence, frames]);
    if (!this.draft || this.draft === before || this.playback.waitsForSession) return;
    this.transport.commit(this.lastCommit);
  }

  show(board, sequence) {
    if (sequence < this.shown) return;
    this.shown = sequence;
    this.board = board;
    this.screen.showBoard(board, this.link);
    this.screen.showFrame(board.frames[0], board.pool);
  }

  // Says whether the newest change is on the screen.
  showKept() {
    const board = this.shown < this.sequence && this.guesses.find(this.link);
    if (board) this.show(board, this.sequence);
    return this.shown === this.sequence;
  }

  linkWith(changes) {
    const link = { ...this.link };
    for (const [name, value] of Object.entries(changes)) {
      if (value !== null) link[name] = String(value);
      else if (this.board.supplied.includes(name)) link[name] = ""; // the page's own default
      else delete link[name];
    }
    return link;
  }

  // `when` is "never" while dragging, "soon" after a key press, and "now" otherwise.
  change(changes, when) {
    const cursor = this.board.cursor?.name;
    const onlyCursor = Object.keys(changes).every((name) => name === cursor);
    const link = this.linkWith(changes);
    if (JSON.stringify(link) !== JSON.stringify(this.link)) {
      this.link = link;
      this.sequence++;
      if (!onlyCursor) {
        this.playback.stop();
        this.playback.clear(this.sequence);
        if (when !== "now") this.preview();
        // A hand that has gone to another control wants no more of the last slider's stops.
        if (!(this.guesses.hand?.name in changes)) this.guesses.follow(null);
      } else if (!this.playback.showCurrent() && when !== "now") {
        if (this.board.cursor.ticks.includes(this.playback.position)) this.playback.load();
        else this.preview();
      }
    }
    clearTimeout(this.commitTimer);
    if (when === "now") this.commit();
    if (when === "soon") this.commitTimer = setTimeout(() => this.commit(), KEY_PAUSE_MS);
  }

  open(address) {
    clearTimeout(this.commitTimer);
    this.playback.stop();
    this.screen.busy = true;
    this.transport.open(address, this.board.kept);
  }

  commit(wish = {}) {
    this.committed = this.sequence;
    this.screen.busy = this.shown < this.sequence;
    this.lastCommit = { sequence: this.sequence, link: this.link };
    this.transport.commit({ ...this.lastCommit, ...wish });
  }

  request(wish) {
    clearTimeout(this.commitTimer);
    this.playback.stop();
    this.commit(wish);
    this.screen.busy = true;
  }

  // Repeating the last commit fetches frames without adding a step to the history.
  askSession(batch) {
    this.transport.commit({ ...this.lastCommit, batch });
  }

  // One request at a time; when it returns, the newest value goes next.
  async preview() {
    if (this.showKept() || this.previewing || this.declined) return;
    this.previewing = true;
    const [{ sequence, link }, keep] = [this, this.guesses.keeper()];
    const board = await this.ask(link);
    if (board) keep(link, board);
    this.previewing = false;
    if (sequence < this.sequence && this.committed < this.sequence) this.preview();
    if (board && sequence > this.shown) this.show(board, sequence);
  }

  async ask(parameters) {
    const answer = await this.transport.frames(this.board.page, parameters);
    this.declined ||= !answer;
    return answer;
  }
}
