// @ts-check
// Passing a link on: by the phone's own sheet if it has one, and else by WhatsApp or by copying.

watchShares(document);

/** @param {ParentNode} parent */
export function watchShares(parent) {
  parent.querySelectorAll(".share").forEach(watch);
}

/** @param {Element} box */
function watch(box) {
  const { url = "", text } = /** @type {HTMLElement} */ (box).dataset;
  const part = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (box.querySelector(`[data-${name}]`));

  const canShare = "share" in navigator;
  part("share").hidden = !canShare;
  part("whatsapp").hidden = canShare;
  // Closing the sheet is a rejection too.
  part("share").addEventListener("click", () => navigator.share({ url, text }).catch(() => {}));

  part("copy").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(url);
      part("copy").textContent = gettext("Copied");
    } catch {
      // There is no clipboard without HTTPS, or inside some chat apps.
      part("link").hidden = false;
      part("link").select();
    }
  });
}
