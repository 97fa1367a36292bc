// What a tap, a drag or a key does to the turn. Each acts on the cards selected at that moment.

import { JOKER, split } from "../cards.js";
import { coachingFor } from "./coach.js";
import { Refusal } from "./connection.js";
import { chooseJoker } from "./joker.js";
import { SHORTEST_MELD } from "./turn.js";

export function draw(turn) {
  return turn.act(async () => {
    if (turn.hasTaken) throw new Refusal(gettext("You took the discard. Undo to draw instead."));
    await turn.send(["draw"]);
  });
}

export function take(turn) {
  return turn.act(async () => {
    if (turn.hasDrawn) {
      throw new Refusal(gettext("To discard, select a card and press Discard, or drag it here."));
    }
    await turn.redraft([`take ${split(turn.state.pile).at(-1)}`, ...turn.steps]);
  });
}

export function lay(turn) {
  const cards = turn.selection;
  return turn.act(async () => {
    if (turn.preview?.complete) return turn.send(turn.steps);
    if (cards.length < SHORTEST_MELD) {
      throw new Refusal(gettext("Select three or more cards that make a set or a run."));
    }
    const { melds } = await turn.ask(turn.steps, cards);
    if (!melds.length && cards.includes(JOKER)) {
      throw new Refusal(gettext("These cards are not a meld. A meld may hold only one joker."));
    }
    // With nothing on offer, the server's refusal of the plain step says why.
    await addOneOf(turn, melds.length ? melds : [`meld ${cards.join(" ")}`]);
  });
}

/** Attach or swap as many of the cards as one meld accepts. */
export function place(turn, meldNumber, cards = turn.selection) {
  return turn.act(async () => {
    if (!cards.length) throw new Refusal(gettext("First select the card to attach."));
    const left = [...cards];
    const fitting = () => left.findIndex((card) => turn.placesFor(card, meldNumber).length);
    if (fitting() < 0) return explainMisfit(turn, cards[0], meldNumber);
    for (let index = fitting(); index >= 0; index = fitting()) {
      const [card] = left.splice(index, 1);
      const options = turn.placesFor(card, meldNumber);
      await addOneOf(turn, card === JOKER ? options : options.slice(0, 1));
    }
  });
}

export function discard(turn) {
  const cards = turn.selection;
  return turn.act(async () => {
    if (cards.length !== 1) throw new Refusal(gettext("Select the one card to discard."));
    await turn.send([...turn.steps, `discard ${cards[0]}`]);
  });
}

export function undo(turn) {
  return turn.act(async () => {
    if (!turn.steps.length)
      throw new Refusal(gettext("There is nothing to undo. A draw is final."));
    await turn.redraft(turn.steps.slice(0, -1));
  });
}

export const hint = (turn) => turn.act(() => turn.toggleHint());
export const reEnter = (turn) => turn.act(() => turn.send(["reenter"]));
export const retire = (turn) => turn.act(() => turn.send(["retire"]));

async function addOneOf(turn, options) {
  const { steps } = turn;
  const step =
    options.length > 1 ? await chooseJoker(options, coachingFor(turn)?.step) : options[0];
  // The clock may have ended the turn while the dialog was open.
  if (step && turn.steps === steps) await turn.redraft([...steps, step]);
}

async function explainMisfit(turn, card, meldNumber) {
  if (card === JOKER && turn.preview?.opened) {
    throw new Refusal(gettext("The joker has no place in that meld."));
  }
  const verb = turn.preview?.table[meldNumber - 1]?.includes(`X=${card}`) ? "swap" : "attach";
  const slot = card === JOKER ? "X=AH" : card;
  await turn.redraft([...turn.steps, `${verb} ${slot} ${meldNumber}`]);
}
