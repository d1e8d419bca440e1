import { muted } from "../app/settings";
import { pause } from "../ui/pause";

/** A note: when it starts and how long it lasts in seconds, its pitch at both ends, and its loudness. */
type Note = [start: number, length: number, from: number, to: number, gain: number, wave?: OscillatorType];

const SOUNDS = {
  move: [
    [0, 0.07, 420, 160, 0.3, "triangle"],
    [0, 0.025, 1500, 700, 0.08],
  ],
  blast: [
    [0, 0.3, 150, 35, 0.4, "triangle"],
    [0, 0.12, 310, 60, 0.1, "sawtooth"],
  ],
  dig: [
    [0, 0.1, 130, 80, 0.3, "triangle"],
    [0.1, 0.12, 110, 60, 0.3, "triangle"],
  ],
  right: [
    [0.1, 0.16, 659, 659, 0.12],
    [0.2, 0.3, 988, 988, 0.12],
  ],
  wrong: [[0.1, 0.25, 233, 196, 0.14, "triangle"]],
  notice: [
    [0, 0.09, 880, 880, 0.12],
    [0.14, 0.09, 880, 880, 0.12],
  ],
  end: [
    [0.3, 0.5, 392, 392, 0.1],
    [0.42, 0.5, 523, 523, 0.1],
    [0.54, 0.7, 659, 659, 0.1],
  ],
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof SOUNDS;

const LATE_MS = 250;

let audio: AudioContext | undefined;

export async function sound(name: Sound) {
  // Before the first click a browser would hold the sounds back, and then play them all at once.
  if (muted.peek() || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") {
    // A sound that is held back for longer than this would come at the wrong moment.
    await Promise.race([audio.resume().catch(() => {}), pause(LATE_MS)]);
  }
  if (audio.state === "running") play(audio, SOUNDS[name]);
}

/** A phone suspends the sound when its screen locks, and may let it resume only during a touch. */
export function resumeSoundOnInput() {
  function resume() {
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
  }
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, resume, { capture: true });
}

function play(audio: AudioContext, notes: Note[]) {
  for (const [delay, length, from, to, gain, type = "sine"] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type });
    const level = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    level.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
