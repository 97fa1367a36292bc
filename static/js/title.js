// The tab's title, which says so when the player is wanted.

const resting = document.title;
const wants = new Map();

/** With no `text`, this reason has passed. */
export function flagTitle(reason, text) {
  if (text) wants.set(reason, text);
  else wants.delete(reason);
  const [first] = wants.values();
  document.title = first ? `● ${first} · Scala 40` : resting;
}
