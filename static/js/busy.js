// @ts-check
// The page that a full queue answers with. It asks again for what was wanted.

import { inAboutSeconds } from "./patience.js";

const form = document.querySelector("form");

if (form) {
  // A field may be called "method" or "submit", and would hide the form's own.
  const isPost = form.getAttribute("method") === "post";
  const again = () => (isPost ? HTMLFormElement.prototype.submit.call(form) : location.reload());
  inAboutSeconds(Number(form.dataset.seconds)).then(again);
}
