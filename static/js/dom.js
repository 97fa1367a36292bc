export const byId = (id) => document.getElementById(id);

/** Children that are strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

/** `true` sets a bare attribute; `false` and `null` remove it. */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null) target.removeAttribute(name);
    else target.setAttribute(name, value === true ? "" : value);
  }
}

/** Writing the same text again would make a screen reader repeat it. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const unseen = (text) => element("span", { class: "visually-hidden" }, text);

/** Fill a translated pattern's %(names)s. */
export const fill = (pattern, values) => interpolate(pattern, values, true);
