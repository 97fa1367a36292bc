// <local-time> shows the <time> inside it in the reader's own zone, which it names.

const CLOCK = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
const STYLES = {
  exact: { ...CLOCK, second: "2-digit" },
  day: { ...CLOCK, weekday: "short", day: "numeric", month: "short" },
  inFull: { ...CLOCK, weekday: "long", day: "numeric", month: "long" },
};

// Pages know only their language; the browser's own variety of it decides on a 24-hour clock.
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? `${lang}-IT`;

customElements.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const time = this.querySelector("time");
      const style = STYLES[Object.keys(time.dataset)[0] ?? "day"];
      time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
    }
  },
);
