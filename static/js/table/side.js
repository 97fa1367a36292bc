// The panel beside the table: the move list and the chat.

import { cardSymbol } from "../cards.js";
import { byId, element } from "../dom.js";
import { preferences } from "../preferences.js";
import { showRefusal } from "./alerts.js";
import { describeMove } from "./words.js";

const opener = byId("open-side");
const heard = new Set();
let listed = "";

export function toggleSide(isOpen) {
  byId("board").toggleAttribute("data-side-open", isOpen);
  opener.ariaExpanded = String(isOpen);
  if (!isOpen) return;
  delete opener.dataset.unread;
  for (const box of byId("side").querySelectorAll(".scroll")) box.scrollTop = box.scrollHeight;
}

opener.addEventListener("click", () => toggleSide(opener.ariaExpanded !== "true"));
byId("close-side").addEventListener("click", () => toggleSide(false));
addEventListener("keydown", (event) => event.key === "Escape" && toggleSide(false));

/** Stay at the latest line, unless the reader has scrolled back. */
function change(list, update) {
  const box = list.parentElement;
  const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
  update();
  if (isAtEnd) box.scrollTop = box.scrollHeight;
}

const line = (name, ...rest) => element("li", {}, element("bdi", { class: "who" }, name), ...rest);

export function drawMoves({ deal, moves, players, timeouts }) {
  if (listed === `${deal} ${moves.length}`) return;
  listed = `${deal} ${moves.length}`;
  const turns = [];
  for (const [index, [seat, move]] of moves.entries()) {
    const hasDrawn = turns.at(-1)?.seat === seat && turns.at(-1).move === "draw";
    if (hasDrawn) turns.pop();
    turns.push({ seat, move: hasDrawn ? `draw; ${move}` : move, index });
  }
  const lines = turns.map(({ seat, move, index }) =>
    line(
      players[seat].name,
      ` ${describeMove(move, cardSymbol)} `,
      timeouts.includes(index) && element("span", { class: "tag" }, gettext("out of time")),
    ),
  );
  change(byId("moves"), () => byId("moves").replaceChildren(...lines));
}

function reportLink(name, id) {
  const me = byId("chat-form")?.dataset.name;
  if (!me || me === name) return null;
  const href = `/players/${encodeURIComponent(name)}/report/?message=${id}`;
  const label = gettext("Report this message, or block its author");
  return element("a", { class: "flag", href, target: "_blank", title: label, "aria-label": label });
}

export function drawChat({ lines }) {
  for (const { id, name, text, watcher } of lines) {
    if (heard.has(id)) continue;
    heard.add(id);
    const tag = watcher ? [" ", element("span", { class: "tag" }, gettext("watching"))] : [];
    const said = line(name, ...tag, " ", element("bdi", {}, text), reportLink(name, id));
    change(byId("chat"), () => byId("chat").append(said));
    if (!preferences.muteChat && opener.ariaExpanded !== "true") opener.dataset.unread = "";
  }
}

export function watchChatForm(connection) {
  const form = byId("chat-form");
  const say = (fields) => connection.request({ type: "chat", ...fields });
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = form.elements.text.value;
    form.reset();
    say({ text }).catch((refusal) => {
      form.elements.text.value ||= text;
      showRefusal(refusal.message);
    });
  });
  form?.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.phrase) say({ phrase: dataset.phrase }).catch((no) => showRefusal(no.message));
  });
}
