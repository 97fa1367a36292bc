// <local-time> shows the <time> inside it in the reader's own zone.

const STYLES = {
  exact: { timeStyle: "medium" },
  day: { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
};

// Pages know only their language; the browser's own variety of it decides on a 24-hour clock.
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? `${lang}-IT`;

customElements.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const time = this.querySelector("time");
      const style = time.hasAttribute("data-exact") ? STYLES.exact : STYLES.day;
      time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
    }
  },
);
