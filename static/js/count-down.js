// @ts-check
// <count-down seconds="90"> shows what is left of that time. The phone's own clock may be wrong.

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  const whole = Math.ceil(Math.max(0, seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

customElements.define(
  "count-down",
  class extends HTMLElement {
    #timer = 0;

    connectedCallback() {
      const end = Date.now() + 1000 * Number(this.getAttribute("seconds"));
      const tick = () => {
        this.textContent = minutesAndSeconds((end - Date.now()) / 1000);
      };
      tick();
      this.#timer = setInterval(tick, 1000);
    }

    disconnectedCallback() {
      clearInterval(this.#timer);
    }
  },
);
