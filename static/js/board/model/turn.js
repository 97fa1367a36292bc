// @ts-check
// The player's turn as a draft. The server judges every step.

import { split } from "../../cards.js";
import { recall, remember } from "../../storage.js";
import { Hand } from "./hand.js";
import { Refusal } from "./refusal.js";

/** @import {Preview, Scene} from "./types.js" */

// Fewer selected cards are not worth a question to the server.
export const SHORTEST_MELD = 3;

/**
 * The same from a turn's start to its discard.
 * @param {Scene | null} state
 */
function turnKey(state) {
  if (!state) return "";
  const turns = state.moves.filter(([, move]) => move !== "draw");
  return `${state.deal} ${turns.length} ${state.turn}`;
}

export class Turn {
  hand = new Hand();
  /** @type {Scene | null} */
  state = null;
  /** @type {string[]} */
  steps = [];
  /** @type {Preview | null} The server's account of the draft, in this player's turn. */
  preview = null;
  isSending = false;
  /** @type {{move: string, why: string} | null} Until the table changes. */
  hint = null;
  choose;

  #request;
  #code;
  #changed;
  #refused;
  #queue = Promise.resolve(true);
  #previewedSelection = "";
  /** @type {(value?: unknown) => void} */
  #stateArrived = () => {};

  /**
   * @param {object} owner
   * @param {(frame: object) => Promise<any>} owner.request
   * @param {string} [owner.code]
   * @param {() => void} owner.changed
   * @param {(message: string) => void} owner.refused
   * @param {(steps: string[], suggested?: string) => Promise<string>} owner.choose Asks which
   *   card the joker is, and answers "" if the player backs out.
   */
  constructor({ request, code, changed, refused, choose }) {
    this.choose = choose;
    this.#request = request;
    this.#code = code;
    this.#changed = changed;
    this.#refused = refused;
  }

  get isSeated() {
    return typeof this.state?.you === "number";
  }

  get isMine() {
    return this.isSeated && this.state?.turn === this.state?.you;
  }

  get hasTaken() {
    return this.steps[0]?.startsWith("take") ?? false;
  }

  get hasDrawn() {
    return this.isMine && (this.state?.drawn || this.hasTaken);
  }

  get selection() {
    return this.hand.selected.map((item) => item.card);
  }

  get canLay() {
    const isPreviewed = this.#previewedSelection === this.selection.join(" ");
    return isPreviewed && Boolean(this.preview?.melds.length);
  }

  /** @returns {string} */
  get topDiscard() {
    return split(this.state?.pile).at(-1);
  }

  /**
   * The steps that would put a card on the table, all of them or on one meld.
   * @param {string} card
   * @param {number | null} meldNumber
   */
  placesFor(card, meldNumber = null) {
    const steps = this.preview?.places[card] ?? [];
    return steps.filter((step) => meldNumber === null || step.endsWith(` ${meldNumber}`));
  }

  /** @param {Scene} state */
  receive(state) {
    const before = this.state;
    /** @param {string} name */
    const kept = (name) => (before || !this.#code ? null : recall(`${name}.${this.#code}`));
    this.state = state;
    if (before?.seq !== state.seq) this.hint = null;
    if (before?.deal !== state.deal) {
      const hand = kept("hand");
      this.hand.deal(split(state.hand), hand?.deal === state.deal ? hand.order : null);
    }
    if (!before || turnKey(before) !== turnKey(state)) {
      const draft = kept("draft");
      this.steps = draft?.turn === turnKey(state) ? draft.steps : [];
      this.preview = null;
    }
    // Another tab or device has drawn instead.
    if (state.drawn && this.hasTaken) this.steps = [];
    // Until the draft is previewed again, what is known of it is better than the bare hand.
    if (!this.steps.length) this.preview = null;
    this.#updateHand();
    this.#stateArrived();
    this.#refresh();
  }

  /** After a change to the hand's order or selection. */
  rearranged() {
    this.#keepOrder();
    this.#changed();
    if (this.selection.length >= SHORTEST_MELD) this.#refresh();
  }

  /**
   * Run an action after those before it, unless the turn has passed. Resolves with success.
   * @param {() => Promise<unknown>} action
   */
  act(action) {
    const key = turnKey(this.state);
    this.#queue = this.#queue.then(async () => {
      if (turnKey(this.state) !== key) return false;
      try {
        if (!this.isMine) throw new Refusal(gettext("It is not your turn."));
        await action();
        return true;
      } catch (error) {
        if (error instanceof Refusal) this.#refused(error.message);
        else reportError(error);
        return false;
      } finally {
        this.#changed();
      }
    });
    return this.#queue;
  }

  /**
   * What the server would make of these steps. Rejects with its reason if it refuses them.
   * @param {string[]} steps
   * @param {string[]} selection
   * @returns {Promise<Preview>}
   */
  ask(steps, selection = []) {
    return this.#request({ type: "preview", move: steps.join("; "), select: selection.join(" ") });
  }

  async toggleHint() {
    this.hint = this.hint ? null : await this.#request({ type: "hint" });
    // Cards picked before would be outlined too, as ones to put back.
    if (this.hint) this.hand.selectOnly([]);
  }

  /** @param {string[]} steps */
  async redraft(steps) {
    const key = turnKey(this.state);
    const preview = await this.ask(steps);
    if (turnKey(this.state) !== key) return;
    if (preview.dead_end) throw new Refusal(preview.dead_end);
    this.steps = steps;
    // Only here, so that a tab which has no draft does not overwrite another's.
    this.#keep("draft", { turn: key, steps });
    this.#adopt(preview, []);
    if (this.selection.length >= SHORTEST_MELD) this.#refresh();
  }

  /** @param {string[]} steps */
  async send(steps) {
    this.isSending = true;
    this.#changed();
    try {
      const move = steps.join("; ");
      const ack = await this.#request({ type: "move", seq: this.state?.seq, move });
      while (this.state && this.state.seq < ack.seq) {
        await new Promise((resolve) => {
          this.#stateArrived = resolve;
        });
      }
    } finally {
      this.isSending = false;
    }
  }

  #refresh() {
    if (!this.isMine || this.state?.re_entry !== null) return;
    this.act(async () => {
      const [key, selection] = [turnKey(this.state), this.selection];
      try {
        const preview = await this.ask(this.steps, selection);
        if (turnKey(this.state) === key) this.#adopt(preview, selection);
      } catch (error) {
        // The turn ended meanwhile, or a remembered draft no longer holds: neither is news.
        if (!(error instanceof Refusal)) throw error;
        if (!this.preview) this.steps = [];
      }
    });
  }

  /** @type {(preview: Preview, selection: string[]) => void} */
  #adopt(preview, selection) {
    this.preview = preview;
    this.#previewedSelection = selection.join(" ");
    this.#updateHand();
  }

  #updateHand() {
    const { state } = this;
    if (!state) return;
    const taken = this.hasTaken ? this.topDiscard : null;
    const left = this.preview?.hand ?? state.hand;
    this.hand.update(split(state.hand), split(left), state.drawn_card ?? taken);
    this.#keepOrder();
    if (state.status === "finished") this.#keep("draft", null);
  }

  #keepOrder() {
    const { deal, status } = this.state ?? {};
    this.#keep("hand", status === "playing" ? { deal, order: this.hand.order } : null);
  }

  /** @type {(name: string, value: object | null) => void} */
  #keep(name, value) {
    if (this.#code && this.isSeated) remember(`${name}.${this.#code}`, value);
  }
}
