// What this browser remembers. A browser may refuse storage; the page then works without it.

export function recall(key, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`scala40.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Remembering `null` forgets. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`scala40.${key}`);
    else localStorage.setItem(`scala40.${key}`, JSON.stringify(value));
  } catch {}
}
