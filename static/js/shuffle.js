// The portal's shuffle, written a second time so that a browser can check the server's.
// docs/fair-shuffle.md specifies it.

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const DECK = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const PACK = [...DECK, ...DECK, "X", "X", "X", "X"];
const HAND_SIZE = 13;

const sha256 = (text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));

export async function digest(text) {
  const bytes = new Uint8Array(await sha256(text));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const keyOf = (seed, cutHashes) => digest([seed, ...cutHashes].join("|"));

async function* words(key, label) {
  for (let block = 0; ; block++) {
    const hash = new DataView(await sha256(`${key}|${label}|${block}`));
    for (let offset = 0; offset < 32; offset += 4) yield hash.getUint32(offset);
  }
}

export async function shuffled(items, key, label) {
  const [result, source] = [[...items], words(key, label)];
  for (let last = result.length - 1; last > 0; last--) {
    const limit = 2 ** 32 - (2 ** 32 % (last + 1));
    let word = limit;
    while (word >= limit) word = (await source.next()).value;
    const other = word % (last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

export function withPartnersOpposite(cuts) {
  const ours = cuts.filter(({ side }) => side === cuts[0].side);
  const theirs = cuts.filter(({ side }) => side !== cuts[0].side);
  return [ours[0], theirs[0], ours[1], theirs[1]];
}

/** In the shape of a record's deal. `isIn` says, for each seat, whether it is dealt to. */
export async function deal(key, number, dealer, isIn) {
  const seats = isIn.map((_, index) => (dealer + 1 + index) % isIn.length).filter((s) => isIn[s]);
  const stock = await shuffled(PACK, key, `deal ${number}`);
  const hands = isIn.map(() => []);
  for (let dealt = 0; dealt < HAND_SIZE * seats.length; dealt++) {
    hands[seats[dealt % seats.length]].push(stock.shift());
  }
  while (stock[0] === "X") stock.push(stock.shift());
  const pile = stock.shift();
  return { hands: hands.map((hand) => hand.join(" ")), pile, stock: stock.join(" ") };
}
