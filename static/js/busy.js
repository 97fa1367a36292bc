// @ts-check
// The page that a full queue answers with. It asks again for what was wanted.

import { inAboutSeconds } from "./patience.js";

const form = document.querySelector("form");

if (form) {
  // A field may be called "method" or "submit", and would hide the form's own.
  const isPost = form.getAttribute("method") === "post";
  if (isPost && document.referrer.startsWith(`${location.origin}/`)) {
    // Back cannot return to the answer to a POST, so this page stands in for the form's own.
    form.setAttribute("action", location.href);
    history.replaceState(null, "", document.referrer);
  }
  let hasAsked = false;
  const again = () => {
    if (hasAsked) return;
    hasAsked = true;
    if (isPost) HTMLFormElement.prototype.submit.call(form);
    else location.reload();
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    again();
  });
  // Back on this page, only a tap asks again.
  addEventListener("pageshow", (event) => {
    if (event.persisted) hasAsked = false;
  });
  inAboutSeconds(Number(form.dataset.seconds)).then(again);
}
