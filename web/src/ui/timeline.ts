// Play, pause, step and scrub.

import { lastStep, seek, setSpeed, shownStep, togglePlaying } from "../model/playback";
import { state, watch } from "../model/state";
import { button, element, find, input, onClick } from "./dom";

export function startTimeline(): void {
  const [slider, play] = [input("#step"), button("#play")];
  const speed = find("#speed", HTMLSelectElement);
  onClick("#play", togglePlaying);
  onClick("#back", () => seek(shownStep() - 1));
  onClick("#forward", () => {
    seek(state.view !== "fleet" && state.step === Infinity ? 0 : shownStep() + 1);
  });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  speed.addEventListener("change", () => setSpeed(Number(speed.value)));

  watch(["traces", "step", "playing", "plan", "tick", "view"], () => {
    slider.ariaLabel = state.view === "fleet" ? "Tick" : "Cells expanded";
    slider.max = String(lastStep());
    slider.value = String(shownStep());
    slider.disabled = play.disabled = lastStep() === 0;
    play.classList.toggle("playing", state.playing);
    element("#play span").textContent = state.playing ? "Pause" : "Play";
  });
}
