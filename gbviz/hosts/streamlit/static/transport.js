// The player's transport in Streamlit. Previews come from the frames route. Commits go through the
// session, which writes the link, and answers as it reruns the component.

import { Player } from "../../../player/player.js";
import { Connection } from "./connection.js";

const REPLY_TIMEOUT_MS = 5000;
const transports = new WeakMap();
let connection, current; // one for the tab, and the transport of the page that is open
let tableKey; // the name under which the server keeps this tab's table, if it has one
let hasGoneElsewhere = false; // by Back or a link, and no board has come since
let isResuming = false; // the connection is back, and no commit has been answered since

addEventListener("popstate", () => (hasGoneElsewhere = true));

// Leaving drops the table and all that was chosen for it, so the browser asks first.
addEventListener("beforeunload", (event) => tableKey && event.preventDefault());

// The table of a tab that was closed need not be kept for its return.
addEventListener("pagehide", ({ persisted }) => {
  if (tableKey && !persisted) navigator.sendBeacon(`${current.root}api/leave`, tableKey);
});

// The connection may have come back to another replica, or after the session was dropped. Commits
// would then be lost without a word, until the whole page has run, as it does after Back.
function resume() {
  const before = hasGoneElsewhere;
  dispatchEvent(new PopStateEvent("popstate"));
  [hasGoneElsewhere, isResuming] = [before, true];
}

export function showBoard(component, root) {
  connection ??= new Connection(resume);
  const parent = component.parentElement;
  if (!transports.has(parent)) transports.set(parent, new Transport(parent, root));
  current = transports.get(parent);
  current.receive(component);
}

class Transport {
  constructor(parent, root) {
    this.root = root;
    this.player = new Player(parent, this);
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
    isResuming &&= message.sequence === null;
    if (!isResuming) tableKey = message.table;
    document.documentElement.toggleAttribute("data-holds-table", Boolean(tableKey));
    connection.words = message.offline ?? connection.words;
    // After a break the server knows only an older link. The player's is the one that holds.
    if (!isResuming || hasGoneElsewhere || !this.player.board) {
      this.wish = {};
      this.player.receive({ ...message, file: data.subarray(end + 1) });
    }
    hasGoneElsewhere = false;
    if (!isResuming) return;
    this.player.guesses.clear();
    this.player.commit(this.wish);
  }

  commit(message) {
    this.wish = { file: message.file }; // until it has come
    if (!this.player.screen.isConnected || !connection.isUp) return;
    this.trigger("commit", { ...message, table: tableKey });
  }

  frames(page, parameters) {
    return this.get("frames", { ...parameters, _page: page });
  }

  stops(page, link, name, values) {
    return this.get("stops", { ...link, _page: page, _slider: name, _stops: values }, "low");
  }

  async get(route, parameters, priority) {
    // In a header, the key stays out of a proxy's log.
    const headers = tableKey && parameters.data === "upload" ? { "X-Table": tableKey } : {};
    try {
      const address = `${this.root}api/${route}?${new URLSearchParams(parameters)}`;
      const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
      const reply = await fetch(address, { headers, priority, signal });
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
