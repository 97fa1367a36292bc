// The table page: states come from the socket, pass through the playback and are drawn.

import "../playing-card.js";
import "../share.js";
import { byId } from "../dom.js";
import { afterAnyPress } from "../pressing.js";
import { recallInThisTab, rememberInThisTab } from "../storage.js";
import {
  removeAnnouncement,
  reportNews,
  showAnnouncement,
  showRefusal,
  tickAlerts,
} from "./alerts.js";
import { keepAwakeFor } from "./awake.js";
import { noteWhetherFree, showBanners } from "./banners.js";
import { Board } from "./board.js";
import { isLesson } from "./coach.js";
import { Connection } from "./connection.js";
import { watchControls } from "./controls.js";
import { cutWhenDue } from "./cut.js";
import { followTheEvent } from "./event-line.js";
import { watchKeyboard } from "./keyboard.js";
import { drawMenu, watchMenu } from "./menu.js";
import { shownName, withShownNames } from "./names.js";
import { drawPause, tickPause, watchPause } from "./pause.js";
import { Playback } from "./playback.js";
import { drawRoom, tickRoom } from "./room.js";
import { tickSeats } from "./seats.js";
import { closeSheet, drawSheet, showRematchOffer, tickSheet } from "./sheet.js";
import { drawChat, drawMoves, removeChat, sayWhoReads, toggleSide, watchChatForm } from "./side.js";
import { drawStanding, tickStanding, watchStanding } from "./standing.js";
import { Turn } from "./turn.js";

const { socket, code } = byId("board").dataset;

const turn = new Turn({
  code,
  request: (frame) => connection.request(frame),
  changed: () => board.redraw(),
  refused(message) {
    // In the lesson, cards that are left selected would stand in the way of its next step.
    if (isLesson) turn.hand.selectOnly([]);
    showRefusal(message);
  },
});
const board = new Board(turn);
const playback = new Playback((scene) => {
  board.show(scene);
  if (scene.status === "finished") followTheEvent();
  drawRoom(scene);
  drawSheet(scene);
  drawMoves(scene);
});

const listeners = {
  state(frame) {
    const state = { ...frame, players: withShownNames(frame.players), receivedAt: Date.now() };
    reportNews(turn.state, state);
    drawStanding(state, turn.steps.length > 0);
    turn.receive(state);
    if (!turn.isMine) byId("joker").close("");
    playback.push(state);
    tickAlerts(state);
    drawMenu(state);
    drawPause(state);
    keepAwakeFor(state);
    sayWhoReads(state);
    noteWhetherFree(state);
    if (isLesson) rememberInThisTab("lesson", state.status === "finished" ? null : state.seq);
    else cutWhenDue(state, connection);
  },
  presence: (frame) => board.showPresence(frame),
  announcement: showAnnouncement,
  announcement_removed: removeAnnouncement,
  banners: (frame) => afterAnyPress(() => showBanners(frame.html)),
  chat: drawChat,
  chat_removed: removeChat,
  rematch: (frame) => showRematchOffer(shownName(frame.name)),
  rematch_withdrawn: () => showRematchOffer(null),
  error: (frame) => showRefusal(frame.message),
  online(isOnline) {
    byId("offline").hidden = isOnline;
    // The server offers it again on reconnecting, if it still stands.
    if (!isOnline) showRematchOffer(null);
  },
};
const connection = new Connection(socket, listeners, isLesson ? recallInThisTab("lesson", 0) : 0);

function send(type) {
  if (!connection.send({ type })) showRefusal(gettext("No connection: try again in a moment."));
}

document.addEventListener("visibilitychange", () => {
  if (turn.state?.status === "waiting") cutWhenDue(turn.state, connection);
});

watchControls(turn, board, () => {
  playback.skip();
  closeSheet();
  toggleSide(false);
});
watchKeyboard(turn);
watchMenu(() => send("resign"));
watchStanding(() => send("return"));
watchPause(send);
watchChatForm(connection);

setInterval(() => {
  if (!board.scene) return;
  tickSeats(board.scene);
  tickRoom(board.scene);
  tickSheet(board.scene);
  tickAlerts(turn.state);
  tickStanding(turn.state);
  tickPause(turn.state);
}, 250);
