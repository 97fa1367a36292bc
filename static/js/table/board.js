// Draws a scene, with the player's own draft laid over it.

import { split } from "../cards.js";
import { byId, setAttributes, setText } from "../dom.js";
import { drawCoach, isLesson } from "./coach.js";
import { drawMelds, drawMeter, drawPiles } from "./felt.js";
import { drawHand } from "./hand-view.js";
import { flyFaceDown, withMotion } from "./motion.js";
import { headingFor, promptFor } from "./prompt.js";
import { drawSeats, seatElement } from "./seats.js";

export class Board {
  scene = null;
  /** The card under the player's finger, if they are dragging one from the hand. */
  dragged = null;
  #connected = null;
  #turn;

  constructor(turn) {
    this.#turn = turn;
  }

  show(scene) {
    const before = this.scene;
    this.scene = scene;
    const isSameDeal = before?.deal === scene.deal;
    const mover = isSameDeal && before.turn !== scene.you ? before.turn : null;
    const elsewhere = () => (mover === null ? byId("stock") : seatElement(mover));
    if (isSameDeal) withMotion(() => this.#draw(), elsewhere);
    else this.#draw();
    if (mover !== null && scene.stock < before.stock) flyFaceDown(byId("stock"), elsewhere());
  }

  redraw() {
    const stock = () => byId("stock");
    if (this.scene) withMotion(() => this.#draw(), stock);
  }

  showPresence({ connected, watchers }) {
    this.#connected = connected;
    this.#drawSeats();
    this.#drawPrompt();
    byId("watchers").hidden = !watchers;
    setText(byId("watcher-count"), String(watchers));
  }

  #drawPrompt() {
    const [scene, turn] = [this.scene, this.#turn];
    const isCoached = isLesson && scene === turn.state && turn.isMine;
    setText(byId("prompt"), isCoached ? "" : promptFor(scene, turn, this.#connected));
  }

  #drawSeats() {
    const [scene, turn] = [this.scene, this.#turn];
    const preview = scene === turn.state && turn.isMine ? turn.preview : null;
    const draft = preview && { cards: split(preview.hand).length, opened: preview.opened };
    const players = scene.players.map((player, seat) =>
      seat === scene.you ? { ...player, ...draft } : player,
    );
    drawSeats({ ...scene, players }, this.#connected);
  }

  #draw() {
    const [scene, turn] = [this.scene, this.#turn];
    const isMyMove = scene === turn.state && turn.isMine;
    const preview = isMyMove ? turn.preview : null;
    const cards = this.dragged ? [this.dragged] : turn.selection;
    const mayDiscard = cards.length === 1 && Boolean(preview?.discards.includes(cards[0]));
    const canLay = isMyMove && turn.canLay;
    // Cards that make a meld together are not offered places one by one.
    const mayPlace = preview && (this.dragged || !canLay);
    const places = mayPlace ? cards.flatMap((card) => turn.placesFor(card)) : [];

    setAttributes(byId("board"), {
      "data-status": scene.status,
      "data-watching": scene.you === null || scene.players[scene.you].place !== null,
    });
    this.#drawSeats();
    setText(byId("heading"), headingFor(scene));
    this.#drawPrompt();
    // A new deal's hand waits until the end of the last one has been played out.
    if (scene.deal === turn.state.deal) drawHand(turn.hand.held, preview?.held ?? {});
    drawMeter(preview && !scene.players[scene.you].opened ? preview : null);
    drawMelds(preview?.table ?? scene.table, {
      settled: scene.table,
      lit: new Set(places.map((step) => Number(step.split(" ").at(-1)))),
      canLay,
    });
    drawPiles(
      { stock: scene.stock, pile: preview?.pile ?? scene.pile },
      { mayDraw: isMyMove && !turn.hasDrawn, mayDiscard: mayDiscard && this.dragged !== null },
    );
    setText(byId("lay"), preview?.complete ? gettext("Close") : gettext("Lay"));
    // Not `disabled`: a press on a button that is not on offer gets the reason why.
    const offers = {
      lay: canLay || preview?.complete,
      discard: mayDiscard,
      undo: turn.steps.length,
    };
    for (const [id, isOn] of Object.entries(offers)) byId(id).ariaDisabled = String(!isOn);
    byId("hint").ariaPressed = String(turn.hint !== null);
    byId("hint").hidden = isLesson || !scene.hints || scene.you === null || scene.turn === null;
    if (scene === turn.state) drawCoach(turn);
  }
}
