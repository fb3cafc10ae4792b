import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only once a person has touched the page. */
export function unlockSound() {
  if (!settings().sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** Two soft notes, if sound is switched on. */
export function chime() {
  if (!settings().sound || !audio) return;
  for (const [index, frequency] of [659, 880].entries()) {
    const start = audio.currentTime + index * 0.11;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}
