import { recall, remember } from "./storage.js";

// So that of two tabs, the one in sight is first.
const HIDDEN_TAB_WAITS_MS = 1000;

/** Go to a tournament table once, so that the Back button is no trap, and in one tab only. */
export function followOnce(link) {
  if (!link) return;
  const go = () => {
    if (recall("followed") === link.pathname) return null;
    remember("followed", link.pathname);
    location.assign(link.href);
    // Another tab does not see that memory at once, so the lock is kept while this page lasts.
    return new Promise((release) => addEventListener("pagehide", release));
  };
  // Browsers have locks only over HTTPS.
  const goAlone = () => (navigator.locks ? navigator.locks.request("follow", go) : go());
  setTimeout(goAlone, document.hidden ? HIDDEN_TAB_WAITS_MS : 0);
}
