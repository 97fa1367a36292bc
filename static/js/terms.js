// A match to points and one of some deals have different lengths on offer.

export function offerTheTargets(form) {
  const { mode, target } = form.elements;
  for (const input of target) {
    input.parentElement.hidden = input.parentElement.dataset.mode !== mode.value;
  }
  const offered = [...target].filter((input) => !input.parentElement.hidden);
  if (offered.length && !offered.some((input) => input.checked)) offered[0].checked = true;
}
