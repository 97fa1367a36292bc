// The panel beside the table: the move list and the chat.

import { cardSymbol } from "../cards.js";
import { byId, element } from "../dom.js";
import { shownName } from "../names.js";
import { preferences } from "../preferences.js";
import { showRefusal } from "./alerts.js";
import { tellMove } from "./words.js";

const opener = byId("open-side");
const isSideOpen = () => "sideOpen" in byId("board").dataset;
const SECOND_TAP_MS = 2000;
// Each line of the chat, by its id.
const heard = new Map();
let listed = "";

export function toggleSide(isOpen) {
  byId("board").toggleAttribute("data-side-open", isOpen);
  opener.setAttribute("aria-expanded", isOpen);
  if (!isOpen) return;
  delete opener.dataset.unread;
  scrollToTheEnd();
}

function scrollToTheEnd() {
  for (const box of byId("side").querySelectorAll(".scroll")) box.scrollTop = box.scrollHeight;
}

// A chat that was muted comes back at its top.
addEventListener("preferences", scrollToTheEnd);

opener.addEventListener("click", () => toggleSide(!isSideOpen()));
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

export function drawMoves(scene) {
  const { deal, moves, timeouts } = scene;
  if (listed === `${deal} ${moves.length}`) return;
  listed = `${deal} ${moves.length}`;
  const turns = [];
  for (const [index, [seat, move]] of moves.entries()) {
    const hasDrawn = turns.at(-1)?.seat === seat && turns.at(-1).move === "draw";
    if (hasDrawn) turns.pop();
    turns.push({ seat, move: hasDrawn ? `draw; ${move}` : move, index });
  }
  const lines = turns.map(({ seat, move, index }) => {
    const [name, told] = tellMove(scene, seat, move, cardSymbol);
    const isForced = timeouts.includes(index);
    return line(
      name,
      ` ${told} `,
      isForced && element("span", { class: "tag" }, gettext("out of time")),
    );
  });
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
    const tag = watcher ? [" ", element("span", { class: "tag" }, gettext("watching"))] : [];
    const said = line(shownName(name), ...tag, " ", element("bdi", {}, text), reportLink(name, id));
    // Unblocking someone brings back lines from before the last.
    const next = Math.min(...[...heard.keys()].filter((other) => other > id));
    change(byId("chat"), () => byId("chat").insertBefore(said, heard.get(next) ?? null));
    heard.set(id, said);
    if (!preferences.muteChat && !isSideOpen()) opener.dataset.unread = "";
  }
}

export function removeChat({ ids }) {
  for (const id of ids) {
    heard.get(id)?.remove();
    heard.delete(id);
  }
}

export function sayWhoReads({ you, status }) {
  byId("chat-readers")?.toggleAttribute("hidden", you !== null || status === "finished");
}

export function watchChatForm(connection) {
  let lastPhrase = {};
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
  form?.addEventListener("click", ({ target, timeStamp: at }) => {
    const { phrase } = target.dataset;
    if (!phrase || (phrase === lastPhrase.phrase && at - lastPhrase.at < SECOND_TAP_MS)) return;
    lastPhrase = { phrase, at };
    say({ phrase }).catch((refusal) => showRefusal(refusal.message));
  });
}
