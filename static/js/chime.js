import { preferences } from "./preferences.js";

let audio = null;

export function chime() {
  // Browsers refuse sound to a page that has not been touched.
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  [659, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

// Safari plays sound only from a context that was made during a touch.
addEventListener(
  "click",
  () => {
    audio ??= new AudioContext();
  },
  { once: true },
);
