import { recall, remember } from "./storage.js";

/** Go to a tournament table once, so that the Back button is no trap. */
export function followOnce(link) {
  if (!link || recall("followed") === link.pathname) return;
  remember("followed", link.pathname);
  location.assign(link.href);
}
