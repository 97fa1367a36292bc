// @ts-check
// The table's few quiet sounds. They are made here, so there is nothing to download.

import { preferences } from "./preferences.js";

const NOTE_EVERY_SECONDS = 0.13;
/** @type {Record<string, {notes?: number[], flicks?: number, volume: number}>} */
const SOUNDS = {
  call: { notes: [659, 880], volume: 0.2 },
  deal: { flicks: 8, volume: 0.1 },
  draw: { flicks: 1, volume: 0.12 },
  opening: { notes: [392, 494, 587], volume: 0.06 },
  close: { notes: [587, 494, 392, 294], volume: 0.08 },
  win: { notes: [392, 523, 659, 784, 659, 784, 1047], volume: 0.12 },
};

/** @type {AudioContext | null} */
let audio = null;

/** @param {string} name */
export function playSound(name) {
  // Browsers refuse sound to a page that has not been touched.
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  const context = wake();
  // Sounds that queue on a stopped context would all come at once when it starts.
  if (context.state !== "running" && name !== "call") return;
  const { notes = [], flicks = 0, volume } = SOUNDS[name];
  /** @type {(node: AudioScheduledSourceNode, after: number, lasts: number) => void} */
  const sound = (node, after, lasts) => {
    const [start, fade] = [context.currentTime + after, new GainNode(context)];
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + lasts);
    node.connect(fade).connect(context.destination);
    node.start(start);
    node.stop(start + lasts);
  };
  notes.forEach((frequency, index) => {
    sound(new OscillatorNode(context, { frequency }), index * NOTE_EVERY_SECONDS, 0.5);
  });
  for (let index = 0; index < flicks; index++) sound(rustle(context), index * 0.08, 0.07);
}

/** @param {AudioContext} context */
function rustle(context) {
  const buffer = context.createBuffer(1, 1500, 22_050);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  return new AudioBufferSourceNode(context, { buffer });
}

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

// Safari starts sound only during a touch, and stops it again for a phone call.
addEventListener("click", () => preferences.sound && wake(), { capture: true });
document.addEventListener("visibilitychange", () => audio && !document.hidden && wake());
