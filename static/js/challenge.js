import { byId } from "./dom.js";
import { offerTheTargets } from "./terms.js";

const form = byId("challenge");
if (form) {
  offerTheTargets(form);
  form.addEventListener("change", () => offerTheTargets(form));
}
