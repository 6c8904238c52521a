// The player's transport in Streamlit. Previews come from the frames route. Commits go through the
// session, which writes the link, and answers as it reruns the component.

import { loadPlotly } from "../../../player/charts.js";
import { Player } from "../../../player/player.js";

const REPLY_TIMEOUT_MS = 5000;
const QUIET_MS = 1000;
const transports = new WeakMap();
let loading;

// Every message to Streamlit carries the link and all widgets' values, as the browser has them.
// Sent between a change and its answer, it would carry the old ones and undo that change.
let quietFrom = 0;
for (const type of ["popstate", "click", "change"]) {
  addEventListener(type, () => (quietFrom = performance.now() + QUIET_MS), { capture: true });
}

export async function showBoard(component, root, plotlyPaths) {
  await (loading ??= loadPlotly(plotlyPaths.map((path) => root + path)));
  const parent = component.parentElement;
  if (!transports.has(parent)) transports.set(parent, new Transport(parent, root));
  transports.get(parent).receive(component);
}

class Transport {
  constructor(parent, root) {
    this.root = root;
    this.player = new Player(parent, this);
    addEventListener("popstate", () => clearTimeout(this.pingTimer)); // a new board will come
  }

  // Streamlit calls this with each rerun's board, and again when the theme changes.
  receive({ data, setTriggerValue }) {
    this.trigger = setTriggerValue;
    const end = data.indexOf(0);
    const text = new TextDecoder().decode(data.subarray(0, end));
    if (text === this.lastText) return this.player.screen.followTheme();
    this.lastText = text;
    const message = JSON.parse(text);
    const { belongsAt } = message.board;
    if (belongsAt !== null) return this.open(`./${belongsAt}${location.search}`, {}, true);
    clearTimeout(this.pingTimer);
    this.player.receive({ ...message, file: data.subarray(end + 1) });
    if (message.wholePage) this.ping(this.player.sequence);
  }

  // Streamlit renews a lost session (a restart, another replica, a laptop's sleep) only if its
  // last run was a fragment's. Otherwise it would drop all later commits without a word.
  ping(sequence) {
    const wait = quietFrom - performance.now();
    if (wait > 0) this.pingTimer = setTimeout(() => this.ping(sequence), wait);
    else if (!this.player.playback.waitsForSession) this.commit({ sequence });
  }

  commit(message) {
    clearTimeout(this.pingTimer);
    if (this.player.screen.isConnected) this.trigger("commit", message);
  }

  async frames(page, parameters) {
    const query = new URLSearchParams({ ...parameters, _page: page });
    try {
      const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
      const reply = await fetch(`${this.root}api/frames?${query}`, { signal });
      if (reply.headers.get("content-type") === "application/json") return await reply.json();
    } catch {
      // A slow or unreachable route is treated like one that declines.
    }
    return null;
  }

  // Streamlit follows the address as it does after Back. Its own `switch_page` would take two steps
  // of the history: one for the query, and one for the path.
  open(address, kept, replaces = false) {
    const url = new URL(address, this.root);
    for (const [name, value] of Object.entries(kept)) url.searchParams.set(name, value);
    history[replaces || url.href === location.href ? "replaceState" : "pushState"]({}, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  }
}
