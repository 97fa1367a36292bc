// The replay page's button that checks the shuffle.

import { byId, element, fill } from "./dom.js";
import { deal, digest, keyOf, shuffled } from "./shuffle.js";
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
    yield [
      cuts.includes(await digest(kept.cut)),
      gettext("Your cut is among those that were used"),
    ];
  } else {
    yield [
      null,
      gettext("This browser did not cut at this table, so it has nothing of its own to compare."),
    ];
  }

  const names = (people) => people.map((person) => person.name);
  const seated =
    record.seating === "drawn" ? await shuffled(record.cuts, key, "seating") : record.cuts;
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

function report(passed, claim) {
  const answer = passed ? `✓ ${claim}.` : `✗ ${fill(gettext("Not true: %(claim)s."), { claim })}`;
  const line = element("li", { "data-passed": String(passed) }, passed === null ? claim : answer);
  byId("verdicts").append(line);
}

byId("check").addEventListener("click", async ({ target: { dataset } }) => {
  byId("verdicts").replaceChildren();
  if (!crypto.subtle) return report(null, gettext("Browsers allow this check only over HTTPS."));
  const answer = await fetch(dataset.record).catch(() => null);
  if (!answer?.ok) return report(null, gettext("No connection: try again in a moment."));
  for await (const verdict of verdicts(await answer.json(), recall(`cut.${dataset.code}`))) {
    report(...verdict);
  }
});
