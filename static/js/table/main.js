// The table page: states come from the socket, pass through the playback and are drawn.

import "../playing-card.js";
import { byId } from "../dom.js";
import { callToTable, reportNews, showAnnouncement, showRefusal, tickAlerts } from "./alerts.js";
import { Board } from "./board.js";
import { isLesson } from "./coach.js";
import { Connection } from "./connection.js";
import { watchControls } from "./controls.js";
import { followTheEvent } from "./event-line.js";
import { watchKeyboard } from "./keyboard.js";
import { drawMenu, watchMenu } from "./menu.js";
import { Playback } from "./playback.js";
import { cutWhenFull, drawRoom, tickRoom } from "./room.js";
import { tickSeats } from "./seats.js";
import { closeSheet, drawSheet, showRematchOffer } from "./sheet.js";
import { drawChat, drawMoves, toggleSide, watchChatForm } from "./side.js";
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

const connection = new Connection(socket, {
  state(frame) {
    const state = { ...frame, receivedAt: Date.now() };
    reportNews(turn.state, state, turn.steps.length > 0);
    turn.receive(state);
    if (!turn.isMine) byId("joker").close("");
    playback.push(state);
    tickAlerts(state);
    drawMenu(state);
    if (code) cutWhenFull(state, connection);
  },
  presence: (frame) => board.showPresence(frame),
  called: (frame) => callToTable(frame.table, turn.state.status === "finished"),
  call_over: () => byId("called").toggleAttribute("hidden", true),
  announcement: showAnnouncement,
  chat: drawChat,
  rematch: showRematchOffer,
  error: (frame) => showRefusal(frame.message),
  online(isOnline) {
    byId("offline").hidden = isOnline;
    // The server calls again on reconnecting, if there is still a table to go to.
    if (!isOnline) byId("called").hidden = true;
  },
});

watchControls(turn, board, () => {
  playback.skip();
  closeSheet();
  toggleSide(false);
});
watchKeyboard(turn);
watchMenu(connection);
watchChatForm(connection);

setInterval(() => {
  if (!board.scene) return;
  tickSeats(board.scene);
  tickRoom(board.scene);
  tickAlerts(turn.state);
}, 250);
