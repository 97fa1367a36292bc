// @ts-check

/**
 * One of the elements of templates/games/_board.html.
 * @param {HTMLElement} root
 * @param {string} id
 */
export const part = (root, id) => /** @type {HTMLElement} */ (root.querySelector(`#${id}`));

/** @type {(target: EventTarget | null, selector: string) => HTMLElement | null} */
export const around = (target, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @type {(parent: Element, selector: string) => HTMLElement[]} */
export const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));
