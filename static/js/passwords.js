// A switch under each form's first password, to see what has been typed.

import { element } from "./dom.js";

for (const form of document.forms) {
  const fields = form.querySelectorAll("[type=password]");
  if (!fields.length) continue;
  const box = element("input", { type: "checkbox" });
  fields[0].after(element("label", { class: "check" }, box, gettext("Show the password")));
  box.addEventListener("change", () => {
    for (const field of fields) field.type = box.checked ? "text" : "password";
  });
  // A browser would remember a text field's value as it does a search.
  form.addEventListener("submit", () => {
    for (const field of fields) field.type = "password";
  });
}
