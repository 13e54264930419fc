// Errors and warnings, and the form that reads a file again in another way.

import { MEANINGS } from "../engine/types";
import { openScene } from "../model/solver";
import { state, update, watch } from "../model/state";
import { element, find, input, onClick } from "./dom";

export function startNotice(): void {
  const form = find("#reread", HTMLFormElement);
  const [as, legend] = [find("#as", HTMLSelectElement), input("#legend")];
  watch(["notice"], () => {
    const { text = "", error = false, source } = state.notice ?? {};
    element("#notice").hidden = !state.notice;
    element("#notice").classList.toggle("error", error);
    element("#message").textContent = text;
    form.hidden = !source || !/--as|--legend/.test(text);
    as.value = source?.as ?? "";
    legend.value = source?.legend ?? "";
  });
  onClick("#dismiss", () => update({ notice: null }));
  onClick("#read-as", () => {
    const { source } = state;
    update({ notice: { text: `Read ${source.name} again, with --as or --legend.`, source } });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const source = state.notice?.source;
    const meaning = MEANINGS.find((name) => name === as.value);
    if (source)
      openScene({ source: { ...source, as: meaning, legend: legend.value, example: undefined } });
  });
}
