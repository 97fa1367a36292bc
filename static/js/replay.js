// @ts-check
// A finished match on the board. The page holds one deal, so only another deal needs the server.

import { learnAvatars } from "./avatar.js";
import { mountBoard } from "./board/mount.js";
import { all, around, part } from "./board/parts.js";
import { watchTheCoach } from "./coach.js";
import { setAttributes, setText } from "./dom.js";
import { withShownNames } from "./names.js";

/** @import {Scene} from "./board/model/types.js" */

const MOVE_MS = 1500;
const DRAW_MS = 700;
const END_OF_A_DEAL_MS = 4000;
/** @type {Record<string, number>} */
const STRIDES = { previous: -1, next: 1, ArrowLeft: -1, ArrowRight: 1 };

const page = part(document.body, "replay");
const [root, play] = [part(page, "board"), part(page, "play")];
/** @type {{table: Scene, moments: Scene[], length: number}} */
const { table, moments, length } = JSON.parse(part(page, "moments").textContent);
const people = withShownNames(table.players);
const board = mountBoard(root, {});

let step = Number(page.dataset.step);
let isPlaying = false;
let timer = 0;

/** @param {number} wanted */
function goTo(wanted) {
  const { afterwards } = page.dataset;
  if (wanted > length && afterwards) return location.replace(afterwards);
  step = Math.max(0, Math.min(wanted, length));
  const address = new URL(page.dataset.address ?? "", location.href);
  address.searchParams.set("move", String(step));
  const moment = moments.find(({ seq }) => seq === step);
  if (!moment) {
    if (isPlaying) address.searchParams.set("play", "");
    return location.replace(address);
  }
  const players = people.map((person, seat) => ({ ...person, ...moment.players[seat] }));
  board.show({ ...table, ...moment, players });
  markTheStep();
  playOn(isPlaying && (step < length || Boolean(afterwards)));
  // Last, since Safari throws if this is done too often.
  if (!afterwards) history.replaceState(null, "", address);
}

function markTheStep() {
  page.dataset.step = String(step);
  const ends = { first: 0, previous: 0, next: length, last: length };
  for (const [id, end] of Object.entries(ends)) {
    part(page, id)?.setAttribute("aria-disabled", String(step === end));
  }
  for (const line of all(page, "#lines a[id]")) {
    const [isCurrent, lines] = [line.id === `move-${step}`, part(page, "lines")];
    setAttributes(line, { "aria-current": isCurrent && "true" });
    if (isCurrent) lines.scrollTop = line.offsetTop - lines.clientHeight / 2;
  }
}

/** @param {boolean} isOn */
function playOn(isOn) {
  isPlaying = isOn;
  setText(play, isOn ? gettext("Pause") : gettext("Play it"));
  // A screen reader could not keep up.
  part(root, "prompt").setAttribute("aria-live", isOn ? "off" : "polite");
  clearTimeout(timer);
  const index = moments.findIndex(({ seq }) => seq === step);
  const pause = moments[index]?.step?.text === "draw" ? DRAW_MS : MOVE_MS;
  const isLast = index === moments.length - 1;
  if (isOn) timer = setTimeout(() => goTo(step + 1), isLast ? END_OF_A_DEAL_MS : pause);
}

/** @param {number} wanted */
function stopAt(wanted) {
  playOn(false);
  goTo(wanted);
}

play.addEventListener("click", () => {
  playOn(!isPlaying);
  if (isPlaying && step === length) goTo(0);
});

page.addEventListener("click", (event) => {
  const link = around(event.target, "a[href^='?move=']");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const asked = Number(new URL(link.href).searchParams.get("move"));
  stopAt(link.id in STRIDES ? step + STRIDES[link.id] : asked);
  // On a phone the list of moves is below the table.
  if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
});

addEventListener("keydown", (event) => {
  if (event.key in STRIDES && !event.altKey && !event.metaKey) stopAt(step + STRIDES[event.key]);
});

const review = page.querySelector("#review");
if (review instanceof HTMLElement) watchTheCoach(review, () => location.reload());

learnAvatars(JSON.parse(part(page, "avatars").textContent));
isPlaying = "plays" in page.dataset;
goTo(step);
