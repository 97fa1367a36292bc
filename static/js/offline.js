// @ts-check
// The service worker's page. It stands at the address that was wanted, and asks for it again.

const ASK_EVERY_MS = 3000;

async function reloadIfReachable() {
  const answer = await fetch("/reachable", { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
}

document.querySelector("button")?.addEventListener("click", () => location.reload());
addEventListener("online", reloadIfReachable);
setInterval(reloadIfReachable, ASK_EVERY_MS);
