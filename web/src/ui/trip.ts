// The controls for the headings of the two ends, and for the places to visit.

import { DIRECT } from "../engine/trip";
import { ENDINGS, type Ending, type Place } from "../engine/types";
import { same } from "../model/board";
import { state, watch } from "../model/state";
import { changeTrip, ends, tripInForce, withHeading } from "../model/trip";
import { counted, ENDS, headingTitle } from "../view/words";
import { element, make } from "./dom";

function addRow(id: string, title: string, ...note: Node[]): HTMLSelectElement {
  const menu = make("select", { id });
  const row = make("label", { className: "setting" }, make("span", {}, title, ...note), menu);
  element("#trip").append(row);
  return menu;
}

function addHeading(place: Place, id: string, title: string): void {
  const menu = addRow(id, title);
  menu.addEventListener("change", () => {
    changeTrip(withHeading(place, menu.value ? Number(menu.value) : undefined));
  });
  let listed: number[] | undefined;
  watch(["agent", "trip", "view"], () => {
    const { headings } = state.agent;
    if (!listed || !same(listed, headings)) {
      const options = headings.map((one) => new Option(headingTitle(one), String(one)));
      menu.replaceChildren(new Option("any", ""), ...options);
    }
    listed = headings;
    menu.value = String(tripInForce().headings[place] ?? "");
    menu.disabled = headings.length === 0 || !ends().includes(place);
  });
}

export function startTrip(): void {
  addHeading("starts", "start-heading", "Start heading");
  addHeading("goals", "goal-heading", "Goal heading");

  const note = make("small");
  const menu = addRow("ending", "End at", note);
  const title = (ending: Ending): string =>
    ending === "start" ? "the start: a round trip" : ENDS[ending];
  menu.append(...ENDINGS.map((ending) => new Option(title(ending), ending)));
  menu.addEventListener("change", () => changeTrip({ ending: menu.value as Ending }));
  const all = make("button", { id: "visit-goals" }, "Visit every goal");
  const none = make("button", { id: "visit-none" }, "Clear the places");
  all.addEventListener("click", () => changeTrip({ visit: state.goals, ending: "last" }));
  none.addEventListener("click", () => changeTrip({ visit: DIRECT.visit, ending: "goal" }));
  element("#trip").append(make("div", { id: "trip-actions" }, all, none));
  watch(["trip", "goals"], () => {
    const { visit, ending } = state.trip;
    const count = visit.length / 2;
    note.textContent = count > 0 ? `After ${counted(count, "place")}` : "No places to visit";
    menu.value = count > 0 ? ending : "goal";
    menu.disabled = none.hidden = count === 0;
    all.hidden = state.goals.length <= 2 || same(state.goals, visit);
  });
}
