// Sounds are synthesised, so there is no file to load.

import { recall } from "../storage.js";

/** Each is a few notes: the pitch in hertz, and when it starts and how long it rings, in seconds. */
const SOUNDS = {
  move: [[330, 0, 0.07]],
  capture: [
    [260, 0, 0.07],
    [180, 0.05, 0.12],
  ],
  call: [
    [660, 0, 0.2],
    [880, 0.14, 0.3],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

export const isSoundOn = () => recall("sound") ?? true;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Browsers allow none before the first click.
  if (!isSoundOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
