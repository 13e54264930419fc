// Light or dark: as the system is, until the button says otherwise.

import { state, update, watch } from "../model/state";
import { onClick } from "./dom";

export function startTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  update({ dark: system.matches });
  system.addEventListener("change", () => update({ dark: system.matches }));
  onClick("#theme", () => update({ dark: !state.dark }));
  watch(["dark"], () => {
    document.documentElement.dataset.theme = state.dark ? "dark" : "light";
  });
}
