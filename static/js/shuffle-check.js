// The replay page's button that checks the shuffle.

import { byId, element, fill } from "./dom.js";
import { fetchPatiently } from "./patience.js";
import { deal, digest, keyOf, shuffled, withPartnersOpposite } from "./shuffle.js";
import { recall } from "./storage.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Yields [passed, claim]; `passed` is null for something that this browser cannot know. */
async function* verdicts(record, kept) {
  const cuts = record.cuts.map((cut) => cut.hash);
  const key = await keyOf(record.seed, cuts);
  yield [
    (await digest(record.seed)) === record.commitment,
    gettext("The seed matches the commitment"),
  ];
  if (kept) {
    yield [
      kept.commitment === record.commitment,
      gettext("It is the commitment that this browser saw before it cut"),
    ];
    yield await verdictOnMyCut(kept, cuts);
  } else {
    yield [
      null,
      gettext("This browser did not cut at this table, so it has nothing of its own to compare."),
    ];
  }

  const names = (people) => people.map((person) => person.name);
  const order =
    record.seating === "drawn" ? await shuffled(record.cuts, key, "seating") : record.cuts;
  const seated = record.pairs ? withPartnersOpposite(order) : order;
  const [dealer] = await shuffled(record.players.keys(), key, "dealer");
  yield [
    same(names(seated), names(record.players)) && dealer === record.deals[0].dealer,
    record.seating === "drawn"
      ? gettext("The seating and the first dealer follow from the seed and the cuts")
      : gettext("The first dealer follows from the seed and the cuts"),
  ];
  for (const [index, { dealer, hands, pile, stock }] of record.deals.entries()) {
    const derived = await deal(key, index + 1, dealer, hands.map(Boolean));
    const claim = gettext("All 108 cards of deal %(deal)s follow from the seed and the cuts");
    yield [same(derived, { hands, pile, stock }), fill(claim, { deal: index + 1 })];
  }
}

/** `kept.used` is the hash that the table gave as this player's, or null if it never said. */
async function verdictOnMyCut(kept, cuts) {
  const mine = await digest(kept.cut);
  const wasPassedOver = kept.used === null || (kept.used !== mine && cuts.includes(kept.used));
  if (cuts.includes(mine) || !wasPassedOver) {
    return [cuts.includes(mine), gettext("Your cut is among those that were used")];
  }
  return [
    null,
    gettext(
      "This browser’s cut was not used, so it cannot vouch for this deal. That happens if you cut first on another device, came after the start, or left the table.",
    ),
  ];
}

function line(passed, claim) {
  const answer = passed ? `✓ ${claim}.` : `✗ ${fill(gettext("Not true: %(claim)s."), { claim })}`;
  return element("li", { "data-passed": String(passed) }, passed === null ? claim : answer);
}

async function check({ record, code }) {
  if (!crypto.subtle) return [line(null, gettext("Browsers allow this check only over HTTPS."))];
  const answer = await fetchPatiently(record);
  if (!answer?.ok) return [line(null, gettext("No connection: try again in a moment."))];
  const lines = [];
  for await (const verdict of verdicts(await answer.json(), recall(`cut.${code}`))) {
    lines.push(line(...verdict));
  }
  return lines;
}

byId("check").addEventListener("click", async ({ target }) => {
  byId("verdicts").replaceChildren();
  byId("verdicts").replaceChildren(...(await check(target.dataset)));
});
