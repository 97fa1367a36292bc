// What this browser remembers. A browser may refuse storage; the page then works without it.

function read(shelf, key, otherwise) {
  try {
    return JSON.parse(window[shelf].getItem(`scala40.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Remembering `null` forgets. */
function write(shelf, key, value) {
  try {
    if (value === null) window[shelf].removeItem(`scala40.${key}`);
    else window[shelf].setItem(`scala40.${key}`, JSON.stringify(value));
  } catch {}
}

/** @type {(key: string, otherwise?: unknown) => any} */
export const recall = (key, otherwise = null) => read("localStorage", key, otherwise);
export const remember = (key, value) => write("localStorage", key, value);
export const recallInThisTab = (key, otherwise) => read("sessionStorage", key, otherwise);
export const rememberInThisTab = (key, value) => write("sessionStorage", key, value);
