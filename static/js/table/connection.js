// The table's socket. It pings a quiet line, and on a new one sends again whatever was unanswered.

import { Refusal } from "../board/model/refusal.js";
import { Line, statusOf } from "../line.js";
import { reportSight } from "../sight.js";

const QUIET_MS = 3000;
const PATIENCE_MS = 4000;
const PATIENCE_ON_WAKING_MS = 1500;
const TRY_AGAIN_MS = 400;
const FAILURES_TO_DOUBT_THE_TABLE = 3;

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  #listeners;
  #line;
  #unanswered = new Map();
  #seq = 0;
  #heardAt = 0;
  #hasHadAState = false;
  #awaitsFirstState = true;
  #wasBehind = false;

  /** `listeners` has a function for each type of frame, and `online`. A lesson resumes at `seq`. */
  constructor(path, listeners, seq = 0) {
    this.#seq = seq;
    this.#listeners = listeners;
    this.#line = new Line({
      path: () => `${path}${path.includes("?") ? "&" : "?"}seen=${this.#seq}`,
      firstWordMs: PATIENCE_MS,
      opened: path.endsWith("?banners") ? reportSight((text) => this.#line.send(text)) : undefined,
      heard: (text) => this.#receive(JSON.parse(text)),
      lost: () => {
        this.#awaitsFirstState = true;
        listeners.online(false);
      },
      isWorthRetrying: isTheTableStillThere,
    });
    setInterval(() => this.#watch(), 500);
    const wake = () => this.#ping(PATIENCE_ON_WAKING_MS);
    for (const event of ["online", "pageshow"]) addEventListener(event, wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /** Says whether there was a line to send it on. */
  send(frame) {
    return this.#line.send(JSON.stringify(frame));
  }

  /** Resolves with the answer. The id stays the same on a resend, so a move is played once. */
  request(fields) {
    const frame = { ...fields, id: randomHex(8) };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(frame.id, { frame, resolve, reject });
      if (!this.#awaitsFirstState) this.send(frame);
    });
  }

  #receive(frame) {
    this.#heardAt = Date.now();
    if (frame.type !== "error") this.#line.noteSuccess();
    this.#listeners.online(true);
    if (this.#unanswered.has(frame.id)) return this.#answer(frame);
    if (frame.type === "pong") return this.#checkNothingIsLost(frame.seq);
    if (frame.type === "state" && this.#awaitsFirstState) return this.#resume(frame);
    if (frame.type === "state") {
      if (frame.seq < this.#seq) return;
      this.#seq = frame.seq;
    }
    this.#listeners[frame.type]?.(frame);
  }

  /** A socket's first state is the stored one. It is older only if a backup has been restored. */
  #resume(state) {
    if (this.#hasHadAState && state.seq < this.#seq) return this.#startAfresh();
    this.#awaitsFirstState = false;
    this.#hasHadAState = true;
    this.#seq = state.seq;
    for (const { frame } of this.#unanswered.values()) this.send(frame);
    this.#listeners.state(state);
  }

  /** What the page shows has not happened, and a move that it holds was meant for another turn. */
  #startAfresh() {
    this.#line.close();
    this.#unanswered.clear();
    location.reload();
  }

  /** What is missing at one pong may be on its way. At two in a row, it is not coming. */
  #checkNothingIsLost(seq) {
    // Chat may be queueing behind a crowd, and a new socket would hold up the moves too.
    const awaited = [...this.#unanswered.values()].filter(({ frame }) => frame.type !== "chat");
    const isBehind = seq > this.#seq || awaited.length > 0;
    if (isBehind && this.#wasBehind) this.#line.drop();
    this.#wasBehind = isBehind && !this.#wasBehind;
  }

  #answer(answer) {
    const { frame, resolve, reject } = this.#unanswered.get(answer.id);
    if (["rate_limited", "unavailable"].includes(answer.code) && frame.type !== "chat") {
      setTimeout(() => this.send(frame), TRY_AGAIN_MS);
      return;
    }
    this.#unanswered.delete(answer.id);
    if (answer.type === "error") reject(new Refusal(answer.message));
    else resolve(answer);
  }

  #watch() {
    if (!this.#line.isExpecting && Date.now() - this.#heardAt > QUIET_MS) this.#ping(PATIENCE_MS);
  }

  /** The server follows its pong with any state that it had yet to send. */
  #ping(patience) {
    if (this.send({ type: "ping" })) this.#line.expectWithin(patience);
  }
}

/** A table that is newer than a restored backup is no more, and its address says so. */
async function isTheTableStillThere(failures) {
  const isInDoubt = failures === FAILURES_TO_DOUBT_THE_TABLE;
  const isGone = isInDoubt && (await statusOf(location.href)) === 404;
  if (isGone) location.reload();
  return !isGone;
}
