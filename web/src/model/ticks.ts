// Moves through a fleet's plan. The slider is at a whole tick, and the agents glide toward it.

import { state, update, watch } from "./state";

const TICKS_A_SECOND = 4;

/** The slider keeps its place when a new plan is shorter, or when there is none. */
export function lastTick(): number {
  return Math.max(state.plan?.makespan ?? 0, state.tick);
}

export function seekTick(tick: number): void {
  update({ tick: Math.max(0, Math.min(tick, lastTick())), playing: false });
}

export function togglePlayingTicks(): void {
  const end = state.plan?.makespan ?? 0;
  if (state.playing || end === 0) return seekTick(Math.ceil(state.moment));
  // The agents may still be gliding toward the slider, which must not follow them back.
  const tick = state.tick >= end ? 0 : state.tick;
  update({ playing: true, tick, moment: tick });
}

function advance(seconds: number, speed: number): void {
  const { moment, tick, playing } = state;
  if (playing) {
    const next = moment + TICKS_A_SECOND * speed * seconds;
    if (next >= lastTick()) seekTick(Infinity);
    else update({ moment: next, tick: Math.floor(next) });
    return;
  }
  const left = Math.abs(tick - moment);
  const stride = (2 * TICKS_A_SECOND + 12 * left) * seconds;
  update({ moment: stride >= left ? tick : moment + Math.sign(tick - moment) * stride });
}

export function startTicks(speed: () => number): void {
  const moving = (): boolean =>
    state.view === "fleet" && (state.playing || state.moment !== state.tick);
  let then: number | undefined;
  const frame = (): void => {
    const now = performance.now();
    if (moving()) advance(Math.min(now - (then ?? now), 100) / 1000, speed());
    then = moving() ? now : undefined;
    if (moving()) requestAnimationFrame(frame);
  };
  watch(["tick", "playing", "view"], () => {
    if (then !== undefined || !moving()) return;
    then = performance.now();
    requestAnimationFrame(frame);
  });
}
