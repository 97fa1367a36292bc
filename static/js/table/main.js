// The table page: states come from the socket, pass through the playback and are drawn.

import "../playing-card.js";
import { byId } from "../dom.js";
import { callToTable, reportNews, showRefusal } from "./alerts.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { watchControls } from "./controls.js";
import { watchKeyboard } from "./keyboard.js";
import { tickMenu, watchMenu } from "./menu.js";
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
  refused: showRefusal,
});
const board = new Board(turn);
const playback = new Playback((scene) => {
  board.show(scene);
  drawRoom(scene);
  drawSheet(scene);
  drawMoves(scene);
});

const connection = new Connection(socket, {
  state(frame) {
    const state = { ...frame, receivedAt: Date.now() };
    reportNews(turn.state, state);
    turn.receive(state);
    if (!turn.isMine) byId("joker").close("");
    playback.push(state);
    tickMenu(state);
    if (code) cutWhenFull(state, connection);
  },
  presence: (frame) => board.showPresence(frame),
  called: (frame) => callToTable(frame.table, turn.state.status === "finished"),
  chat: drawChat,
  rematch: showRematchOffer,
  error: (frame) => showRefusal(frame.message),
  online(isOnline) {
    byId("offline").hidden = isOnline;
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
  tickMenu(turn.state);
}, 250);
