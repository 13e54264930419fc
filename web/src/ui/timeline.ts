// Play, pause, step and scrub; and the key to the colours.

import { lastStep, seek, setSpeed, shownStep, togglePlaying } from "../model/playback";
import { state, watch } from "../model/state";
import { css, palette, type Colour } from "../view/palette";
import { number } from "../view/words";
import { button, element, find, input, onClick } from "./dom";

function swatch(selector: string, stops: Colour[]): void {
  element(selector).style.background = `linear-gradient(90deg, ${[...stops].map(css).join()})`;
}

export function startTimeline(): void {
  const [slider, play] = [input("#step"), button("#play")];
  const speed = find("#speed", HTMLSelectElement);
  onClick("#play", togglePlaying);
  onClick("#back", () => seek(shownStep() - 1));
  onClick("#forward", () => seek(state.step === Infinity ? 0 : state.step + 1));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  speed.addEventListener("change", () => setSpeed(Number(speed.value)));

  watch(["traces", "step", "playing"], () => {
    slider.max = String(lastStep());
    slider.value = String(shownStep());
    slider.disabled = play.disabled = lastStep() === 0;
    play.classList.toggle("playing", state.playing);
    element("#play span").textContent = state.playing ? "Pause" : "Play";
  });
  watch(["dark"], () => {
    const { expanded, frontier, field } = palette();
    swatch("#key-expanded", expanded);
    swatch("#key-frontier", [frontier, frontier]);
    swatch("#key-field", field);
  });
  watch(["field"], () => {
    if (state.field) element("#field-most").textContent = number(state.field.maxCost);
    element("#field-note").textContent =
      state.rules.turnCost > 0
        ? "No arrows: with a turn cost, the next step depends on the heading."
        : "Each arrow is the next step toward the goal.";
  });
}
