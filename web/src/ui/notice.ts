// Errors and warnings.

import { state, update, watch } from "../model/state";
import { element, onClick } from "./dom";

export function startNotice(): void {
  watch(["notice"], () => {
    const { text = "", failed = false, question } = state.notice ?? {};
    element("#notice").hidden = !state.notice || question !== undefined;
    element("#notice").classList.toggle("error", failed);
    element("#message").textContent = question ? "" : text;
  });
  onClick("#dismiss", () => update({ notice: null }));
}
