"""A browser that subscribes at a stand-in service, and is handed what that service decrypts."""

import json

from .waiting import until

# Only the browser's own line to its maker's service is replaced.
_SUBSCRIBES_AT = """
if (globalThis.PushManager) {
  const held = () => localStorage.standIn ? {
    endpoint: SUBSCRIPTION.endpoint,
    toJSON: () => SUBSCRIPTION,
    unsubscribe: async () => delete localStorage.standIn,
  } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.standIn = applicationServerKey;
    return held();
  };
  // With no screen there is nobody to ask, and the headless shell always says no.
  Object.defineProperty(Notification, "permission", {
    get: () => localStorage.permission ?? "default",
  });
  Notification.requestPermission = async () => (localStorage.permission ??= "granted");
}
"""

# Nor has it a tray to show notifications in, or windows for a worker to open.
_TRAY = """() => {
  self.tray = new Map();
  self.everShown = [];
  self.registration.showNotification = async (title, options) => {
    self.everShown.push(title);
    self.tray.set(options.tag, { title, ...options, close: () => self.tray.delete(options.tag) });
  };
  self.registration.getNotifications = async ({ tag }) => [self.tray.get(tag)].filter(Boolean);
  self.clients.openWindow = async (address) => { self.opened = address; };
}"""

_TAP = """async () => {
  const [notification] = self.tray.values();
  let work;
  const waitUntil = (promise) => { work = promise; };
  self.dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
  await work;
  return self.opened;
}"""


def subscribes_at(visitor, device):
    script = _SUBSCRIBES_AT.replace("SUBSCRIPTION", f"({json.dumps(device.subscription)})")
    visitor.context.add_init_script(script)


def put_away(visitor, is_hidden=True):
    visitor.page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        is_hidden,
    )


class Tray:
    """Of the visitor's real service worker."""

    def __init__(self, visitor):
        self._visitor, [self._worker] = visitor, visitor.context.service_workers
        self._worker.evaluate(_TRAY)
        self._browser = visitor.context.new_cdp_session(visitor.page)
        self._registrations = []
        self._browser.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: self._registrations.extend(event["registrations"]),
        )
        self._browser.send("ServiceWorker.enable")

    def deliver(self, push):
        def has_registration():
            self._worker.evaluate("0")
            return self._registrations

        [registration, *_] = until(has_registration, "the registration")
        before = self._worker.evaluate("everShown.length")
        message = {
            "origin": registration["scopeURL"],
            "registrationId": registration["registrationId"],
            "data": json.dumps(push.payload),
        }
        self._browser.send("ServiceWorker.deliverPushMessage", message)
        until(lambda: self._worker.evaluate("everShown.length") > before, "a notification")

    @property
    def titles(self):
        return self._worker.evaluate("[...tray.values()].map(({ title }) => title)")

    def tap(self):
        """Returns the address that it opens."""
        return self._worker.evaluate(_TAP)
