import { expect, test, vi } from "vitest";
import { resumeSoundOnInput, sound } from "./sounds";

test("sound comes back after a screen lock, without the sounds that it missed", async () => {
  const audio = { state: "running", resume: async () => {} };
  const start = vi.fn();
  const ramp = { setValueAtTime: () => ramp, exponentialRampToValueAtTime: () => ramp };
  class Part {
    frequency = ramp;
    gain = ramp;
    start = start;
    stop() {}
    connect = () => this;
  }
  const listeners = new Map<string, () => void>();
  vi.stubGlobal("addEventListener", listeners.set.bind(listeners));
  vi.stubGlobal("navigator", { userActivation: { hasBeenActive: true } });
  vi.stubGlobal("OscillatorNode", Part);
  vi.stubGlobal("GainNode", Part);
  vi.stubGlobal("AudioContext", new Proxy(Part, { construct: () => audio }));
  resumeSoundOnInput();
  await sound("wrong");
  expect(start).toHaveBeenCalledTimes(1);

  audio.state = "interrupted";
  await sound("wrong");
  expect(start).toHaveBeenCalledTimes(1);

  // The phone lets it resume only during a touch.
  audio.resume = async () => void Object.assign(audio, { state: "running" });
  listeners.get("touchend")?.();
  audio.resume = async () => {};
  await sound("wrong");
  expect(start).toHaveBeenCalledTimes(2);
});
