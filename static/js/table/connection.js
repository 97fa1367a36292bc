// The table's socket. It notices a dead line, reconnects, and sends again whatever was unanswered.

import { reloadSignedOut, SIGNED_OUT, socketAddress, statusOf, whenReachable } from "../sockets.js";

const QUIET_MS = 3000;
const PATIENCE_MS = 4000;
const PATIENCE_ON_WAKING_MS = 1500;
const TRY_AGAIN_MS = 400;
const FAILURES_TO_DOUBT_THE_TABLE = 3;

/** A "no" in the player's words. */
export class Refusal extends Error {}

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  #path;
  #listeners;
  #socket = null;
  #unanswered = new Map();
  #seq = 0;
  #failures = 0;
  #heardAt = 0;
  #answerDue = null;
  #hasHadAState = false;
  #awaitsFirstState = true;
  #wasBehind = false;

  /** `listeners` has a function for each type of frame, and `online`. A lesson resumes at `seq`. */
  constructor(path, listeners, seq = 0) {
    this.#seq = seq;
    this.#path = path;
    this.#listeners = listeners;
    this.#connect();
    setInterval(() => this.#watch(), 500);
    const wake = () => this.#ping(PATIENCE_ON_WAKING_MS);
    for (const event of ["online", "pageshow"]) addEventListener(event, wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /** Says whether there was a line to send it on. */
  send(frame) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(frame));
    return isOpen;
  }

  /** Resolves with the answer. The id stays the same on a resend, so a move is played once. */
  request(fields) {
    const frame = { ...fields, id: randomHex(8) };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(frame.id, { frame, resolve, reject });
      if (!this.#awaitsFirstState) this.send(frame);
    });
  }

  #connect() {
    const socket = new WebSocket(socketAddress(`${this.#path}?seen=${this.#seq}`));
    this.#socket = socket;
    this.#answerDue = Date.now() + PATIENCE_MS * (1 + Math.min(this.#failures, 3));
    this.#awaitsFirstState = true;
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = (event) => (event.code === SIGNED_OUT ? reloadSignedOut() : this.#drop());
  }

  async #drop() {
    Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = this.#answerDue = null;
    this.#listeners.online(false);
    await whenReachable(this.#failures++);
    // A table that is newer than a restored backup is no more, and its address says so.
    const isInDoubt = this.#failures === FAILURES_TO_DOUBT_THE_TABLE;
    if (isInDoubt && (await statusOf(location.href)) === 404) location.reload();
    else this.#connect();
  }

  #receive(frame) {
    this.#heardAt = Date.now();
    this.#answerDue = null;
    if (frame.type !== "error") this.#failures = 0;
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
    this.#socket.onmessage = null;
    this.#unanswered.clear();
    location.reload();
  }

  /** What is missing at one pong may be on its way. At two in a row, it is not coming. */
  #checkNothingIsLost(seq) {
    const isBehind = seq > this.#seq || this.#unanswered.size > 0;
    if (isBehind && this.#wasBehind) this.#drop();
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
    if (this.#answerDue !== null) {
      if (Date.now() > this.#answerDue) this.#drop();
    } else if (Date.now() - this.#heardAt > QUIET_MS) {
      this.#ping(PATIENCE_MS);
    }
  }

  /** The server follows its pong with any state that it had yet to send. */
  #ping(patience) {
    if (this.send({ type: "ping" })) this.#answerDue = Date.now() + patience;
  }
}
