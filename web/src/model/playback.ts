// Moves through the recorded searches. They share one step, so the thriftier one ends first.
// In the view of a fleet, the same controls move through its ticks.

import { state, update } from "./state";
import { lastTick, seekTick, startTicks, togglePlayingTicks } from "./ticks";

const SECONDS_FOR_ALL = 7;
const FEWEST_STEPS_A_SECOND = 10;

let speed = 1;
let frame = 0;

export function lastStep(): number {
  if (state.view === "fleet") return lastTick();
  return Math.max(0, ...state.traces.map((trace) => trace.expansions.length));
}

export function shownStep(): number {
  return state.view === "fleet" ? state.tick : Math.min(state.step, lastStep());
}

export function setSpeed(factor: number): void {
  speed = factor;
}

export function startPlayback(): void {
  startTicks(() => speed);
}

export function seek(step: number): void {
  if (state.view === "fleet") return seekTick(step);
  update({ step: step >= lastStep() ? Infinity : Math.max(0, step), playing: false });
}

export function togglePlaying(): void {
  cancelAnimationFrame(frame);
  if (state.view === "fleet") return togglePlayingTicks();
  if (state.playing || lastStep() === 0) {
    update({ playing: false });
    return;
  }
  let position = state.step < lastStep() ? state.step : 0;
  let then = performance.now();
  const advance = (): void => {
    if (!state.playing || state.view === "fleet") return;
    const now = performance.now();
    const rate = Math.max(FEWEST_STEPS_A_SECOND, lastStep() / SECONDS_FOR_ALL);
    position += (rate * speed * Math.min(now - then, 100)) / 1000;
    then = now;
    if (position >= lastStep()) seek(Infinity);
    else update({ step: Math.floor(position) });
    frame = requestAnimationFrame(advance);
  };
  update({ playing: true, step: position });
  frame = requestAnimationFrame(advance);
}
