// Runs in the page's head, before Streamlit's own script.

// Told where its server is, Streamlit connects at once, and does not first ask around. Its dialog
// about a lost connection would block a page that still works. A page in a frame is left alone:
// its host may have settings of its own.
if (window === window.top) {
  window.__streamlit ??= {
    BACKEND_BASE_URL: new URL(".", location.href).href,
    HOST_CONFIG: {
      allowedOrigins: [location.origin],
      useExternalAuthToken: false,
      blockErrorDialogs: true,
    },
  };
}

// Streamlit's first act is to ask for its icon font: 375 kB, which only Your data has a use for.
// Unasked, the browser fetches a font when it is needed.
document.fonts.load = () => Promise.resolve(delete document.fonts.load);

// Streamlit does not ask twice for a file that it needs to start. Fetch it, and start again,
// unless that would cost the visitor their table.
addEventListener("error", async ({ target }) => {
  if (!target.matches?.("script[src*='/static/'], link[href^='./static/']:not([as=font])")) return;
  // Firefox also reports a preload that the script has overtaken, although the module is there.
  if (target.rel === "modulepreload" && (await import(target.href).catch(() => null))) return;
  const hasCome = () => fetch(target.src ?? target.href).then((reply) => reply.ok && reply.blob());
  while (!(await hasCome().catch(() => false))) await new Promise((go) => setTimeout(go, 1000));
  if (!document.documentElement.hasAttribute("data-holds-table")) location.reload();
}, { capture: true });
