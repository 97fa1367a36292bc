// Shows pushes, and a page of its own when the network is down. It keeps no cache: every page and
// script comes as it would without it. The server puts `OFFLINE_PAGE` in front of this file.

const CHECK_PATIENCE_MS = 3000;
const OUTDATED = "outdated";

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => {
  // So that no page waits for this worker to wake before it is asked for.
  const preload = self.registration.navigationPreload?.enable();
  event.waitUntil(Promise.all([preload, self.clients.claim()]));
});

self.addEventListener("fetch", (event) => {
  // A form is left to the browser, which offers to send it again.
  if (event.request.mode === "navigate" && event.request.method === "GET") {
    event.respondWith(fromTheNetwork(event).catch(offlinePage));
  }
});

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(new URL(event.notification.data.url, location.origin).href));
});

async function fromTheNetwork(event) {
  const early = await event.preloadResponse;
  // Firefox gives an error as an answer, where the others throw.
  return early && early.type !== "error" ? early : fetch(event.request);
}

function offlinePage() {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(self.OFFLINE_PAGE, { status: 503, headers });
}

async function show({ title, body, url, tag, lang, check, if_outdated: ifOutdated }) {
  const { registration } = self;
  const icon = new URL("../img/icon-192.png", location.href).href;
  const options = { lang, icon, data: { url } };
  if (await isStillTrue(check)) {
    // An iPhone does not replace one by its tag.
    await close(tag);
    await registration.showNotification(title, { ...options, body, tag, renotify: true });
  } else {
    // Safari ends a subscription whose pushes show nothing.
    const quietly = { ...options, body: ifOutdated, tag: OUTDATED, silent: true };
    await registration.showNotification("Scala 40", quietly);
    await close(OUTDATED);
  }
}

async function close(tag) {
  for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}

/** It may have waited for hours, for a phone that was off. With no answer, it is believed. */
async function isStillTrue(address) {
  const request = new AbortController();
  setTimeout(() => request.abort(), CHECK_PATIENCE_MS);
  try {
    const answer = await fetch(address, { signal: request.signal, credentials: "omit" });
    return (await answer.json()).is_true;
  } catch {
    return true;
  }
}

/** Another page is never led away, since it may be a match in play. */
async function goTo(address) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => page.url.split(/[?#]/)[0] === address);
  await (open ? open.focus() : self.clients.openWindow(address));
}
