// The board's entry point. It keeps the picture in step with the link; Python computes the picture.
//
// A dragged slider asks the frames route for a preview. A released one commits through Streamlit,
// which writes the link. Both take a number from one sequence, and an older reply is dropped.

import { loadPlotly } from "./charts.js";
import { whenQuiet } from "./quiet.js";
import { Reel } from "./reel.js";
import { Screen } from "./screen.js";

const REPLY_TIMEOUT_MS = 5000;
const KEY_PAUSE_MS = 300; // a run of key presses becomes one step of the history

const players = new WeakMap();
let loading;

export async function receive(component, root, plotlyPaths) {
  await (loading ??= Promise.all([loadPlotly(root, plotlyPaths), Screen.loadStyles()]));
  const parent = component.parentElement;
  if (!players.has(parent)) players.set(parent, new Player(parent, root));
  players.get(parent).receive(component);
}

// Streamlit follows the address as it does after Back. Its own `switch_page` would take two steps
// of the history: one for the query, and one for the path.
function visit(url, method) {
  history[method]({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

class Player {
  link = {}; // the last link from Python, plus what the visitor has changed since
  sequence = 0; // of the newest change
  shown = 0; // of the change on screen
  committed = 0;

  constructor(parent, root) {
    this.root = root;
    this.screen = new Screen(parent, this);
    this.reel = new Reel(this);
  }

  // Streamlit calls this with each rerun's board, and again when the theme changes.
  receive({ data, setTriggerValue }) {
    this.trigger = setTriggerValue;
    const text = new TextDecoder().decode(data);
    if (text === this.lastText) return this.screen.followTheme();
    this.lastText = text;
    let { board, batch, sequence, problems, wholePage, contents } = JSON.parse(text);
    if (board.belongsAt !== null) {
      return visit(new URL(`./${board.belongsAt}${location.search}`, this.root), "replaceState");
    }
    if (contents) this.screen.showContents(contents);
    board.notices.unshift(...problems);
    if (sequence === null) {
      // Not an answer to a commit: a first visit, Back, or a widget elsewhere on the page.
      clearTimeout(this.commitTimer);
      this.reel.stop();
      this.reel.clear(++this.sequence);
      sequence = this.committed = this.sequence;
      this.lastCommit = { sequence, link: board.link };
    }
    if (batch) this.reel.add(batch, sequence);
    else this.routeDeclined = false; // new settings deserve a new try
    if (sequence >= this.committed) this.screen.busy = false;
    if (sequence === this.sequence) this.link = board.link;
    this.show(board, sequence);
    // Streamlit renews a lost session (a restart, another replica, a laptop's sleep) only if its
    // last run was a fragment's. Otherwise it would drop all later commits without a word.
    this.cancelPing?.();
    if (wholePage) this.cancelPing = whenQuiet(() => this.send({ sequence }));
    this.reel.resume();
  }

  show(board, sequence) {
    if (sequence < this.shown) return;
    this.shown = sequence;
    this.board = board;
    this.screen.showBoard(board, this.link);
    this.screen.showFrame(board.frames[0], board.pool);
  }

  // `when` is "never" while dragging, "soon" after a key press, and "now" otherwise.
  change(changes, when) {
    const cursor = this.board.cursor?.name;
    const onlyCursor = Object.keys(changes).every((name) => name === cursor);
    const link = { ...this.link };
    for (const [name, value] of Object.entries(changes)) {
      if (value !== null) link[name] = String(value);
      else if (this.board.supplied.includes(name)) link[name] = ""; // the page's own default
      else delete link[name];
    }
    if (JSON.stringify(link) !== JSON.stringify(this.link)) {
      this.link = link;
      this.sequence++;
      if (!onlyCursor) {
        this.reel.stop();
        this.reel.clear(this.sequence);
        if (when !== "now") this.preview();
      } else if (!this.reel.showCurrent() && when !== "now") this.reel.load();
    }
    clearTimeout(this.commitTimer);
    if (when === "now") this.commit();
    if (when === "soon") this.commitTimer = setTimeout(() => this.commit(), KEY_PAUSE_MS);
  }

  open(address) {
    const url = new URL(address, this.root);
    for (const [name, value] of Object.entries(this.board.kept)) url.searchParams.set(name, value);
    clearTimeout(this.commitTimer);
    this.reel.stop();
    this.screen.busy = true;
    visit(url, url.href === location.href ? "replaceState" : "pushState");
  }

  commit() {
    this.committed = this.sequence;
    this.screen.busy = this.shown < this.sequence;
    this.lastCommit = { sequence: this.sequence, link: this.link };
    this.send(this.lastCommit);
  }

  send(commit) {
    this.cancelPing?.();
    if (this.screen.isConnected) this.trigger("commit", commit);
  }

  // Repeating the last commit fetches frames without adding a step to the history.
  askSession(batch) {
    this.send({ ...this.lastCommit, batch });
  }

  // One request at a time; when it returns, the newest value goes next.
  async preview() {
    if (this.previewing || this.routeDeclined) return;
    this.previewing = true;
    const sequence = this.sequence;
    const board = await this.ask(this.link);
    this.previewing = false;
    if (sequence < this.sequence && this.committed < this.sequence) this.preview();
    if (board && sequence > this.shown) this.show(board, sequence);
  }

  // The route's answer, or null where it cannot give one and the session has to.
  async ask(parameters) {
    const query = new URLSearchParams({ ...parameters, _page: this.board.page });
    try {
      const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
      const reply = await fetch(`${this.root}api/frames?${query}`, { signal });
      if (reply.headers.get("content-type") === "application/json") return await reply.json();
    } catch {
      // A slow or unreachable route is treated like one that declines.
    }
    this.routeDeclined = true;
    return null;
  }
}
