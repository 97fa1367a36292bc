// The device's time zone for the quiet hours, and the browser's own offer to install the portal.

import { byId } from "./dom.js";

byId("id_time_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;

addEventListener("beforeinstallprompt", (offer) => {
  byId("install").hidden = false;
  byId("install").onclick = () => {
    byId("install").hidden = true;
    offer.prompt();
  };
});
