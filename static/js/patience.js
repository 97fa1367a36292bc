// @ts-check
// A server with a full queue answers 503, and says when to ask again.

const MOST_TRIES = 8;

/**
 * Up to twice as long, so that those who were turned away together do not return together.
 * @param {number} seconds
 */
export function inAboutSeconds(seconds) {
  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds * (1 + Math.random())));
}

/**
 * Asks until the answer is not "busy", or for about half a minute. Null if there is no answer.
 * @param {string} address
 * @param {() => RequestInit} [options] Asked again for each try.
 */
export async function fetchPatiently(address, options = () => ({})) {
  for (let tries = 1; ; tries++) {
    const answer = await fetch(address, options()).catch(() => null);
    const seconds = Number(answer?.headers.get("Retry-After"));
    if (!seconds || tries === MOST_TRIES) return answer;
    await inAboutSeconds(seconds);
  }
}
