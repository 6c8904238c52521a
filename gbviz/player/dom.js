// Small helpers that change the page only where it differs, so that focus and drags survive.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Resolves when a script or style sheet has loaded, or failed to.
export function addToHead(node) {
  return new Promise((done) =>
    document.head.append(Object.assign(node, { onload: done, onerror: done }))
  );
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

const shownHtml = new WeakMap();

// Only for markup from Python, which has escaped every piece of text in it.
export function setHtml(node, html) {
  if (shownHtml.get(node) === html) return;
  shownHtml.set(node, html);
  const buttons = () => [...node.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  node.innerHTML = html;
  buttons()[focused]?.focus({ preventScroll: true });
}

// Keeps one child of `parent` per item. `create(item)` returns { node, update(item), remove() }.
export class KeyedList {
  entries = new Map();

  constructor(parent, keyOf, create) {
    Object.assign(this, { parent, keyOf, create });
  }

  show(items, ...context) {
    const keys = new Set(items.map(this.keyOf));
    for (const [key, entry] of this.entries) {
      if (keys.has(key)) continue;
      entry.remove?.();
      entry.node.remove();
      this.entries.delete(key);
    }
    const entries = items.map((item, index) => {
      const key = this.keyOf(item);
      if (!this.entries.has(key)) this.entries.set(key, this.create(item));
      const entry = this.entries.get(key);
      const occupant = this.parent.children[index] ?? null;
      if (occupant !== entry.node) this.parent.insertBefore(entry.node, occupant);
      return entry;
    });
    entries.forEach((entry, index) => entry.update(items[index], ...context));
  }
}
