// Asks how to read a file: when a reader cannot tell, or when the user wants it read another way.

import { ASKED_OPTIONS, MEANINGS, READING_FLAGS } from "../engine/types";
import type { Source } from "../engine/types";
import { printable } from "../files/exporting";
import { currentScene } from "../model/rereading";
import { openScene, type Scene } from "../model/solver";
import { state, update, watch } from "../model/state";
import { element, find, onClick } from "./dom";

/** The legend of the choice that 0 is the wall. */
const ZERO_IS_WALL = "0=wall,*=1";
/** What the form calls each flag that a reader's message may name. */
const FIELD_NAMES = {
  "--as walls": "the choice that 0 is open",
  "leave --as out": "read it as usual",
  "--as": "a choice below",
  "--legend": "the legend",
  "--nodata": "the no-data number",
  "--band": "the channel",
  "--unknown": "unexplored space",
  "--rgb-heights": "the packing",
  "--wall-layer": "the layers of walls",
  "--cost-property": "the cost property",
  "--from": "the starts' mark",
  "--to": "the goals' mark",
};

const dialog = find("#question", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const meaning = form.elements.namedItem("meaning") as RadioNodeList;
const field = (name: string): HTMLInputElement | HTMLSelectElement =>
  form.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;

function plainly(problem: string, { name }: Source): string {
  const text = problem
    .replace(name, "")
    .replace(/^[:,] /, "")
    .replace(/ with --(wall-layer|cost-property)/g, "")
    .replaceAll(/add --nodata ([^\s;]+)/g, "give $1 as --nodata");
  const worded = Object.entries(FIELD_NAMES).reduce(
    (words, [flag, title]) => words.replaceAll(flag, title),
    text,
  );
  const sentence = /^(is|has|holds) /.test(worded) ? `it ${worded}` : worded;
  return `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
}

function ask({ source }: Scene, problem: string): void {
  const numbers = problem.includes("could be walls, costs or heights");
  const name = printable(source.name);
  element("#question h2").textContent = numbers
    ? `What do the numbers in ${name} mean?`
    : `How should ${name} be read?`;
  // Only of a picture is there a reason to give, and a usual way to fall back on.
  const doubt = /^(.*), so it could be walls, costs or heights \(--as\)$/s.exec(problem)?.[1];
  const reason = numbers ? doubt : problem;
  const isPicture = Boolean(doubt) || /\.(png|p[bgp]m|jpe?g|gif|bmp)$/i.test(name);
  element("#problem").textContent = reason ? plainly(reason, source) : "";
  form.reset();
  for (const key of ASKED_OPTIONS) field(key).value = source[key] ?? "";
  field("nodata").value = /add --nodata ([^\s;]+)/.exec(problem)?.[1] ?? source.nodata ?? "";
  element("#usual").hidden = numbers && !doubt;
  element("#usual span").textContent = isPicture
    ? "A drawing: dark pixels are walls, unless there is a legend"
    : "As usual for such a file";
  if (source.legend === ZERO_IS_WALL && !source.as) {
    [meaning.value, field("legend").value] = ["zero", ""];
  } else if (!numbers) {
    meaning.value = source.as ?? "usual";
  }
  const wanted = numbers
    ? undefined
    : ASKED_OPTIONS.find((key) => problem.includes(`--${READING_FLAGS[key]}`));
  const forPictures = /--(band|rgb-heights)/.test(problem);
  element("#for-pictures").hidden = !forPictures && !isPicture;
  const isTiled =
    /\.tm[xj]$/i.test(name) ||
    /--(wall-layer|cost-property)/.test(problem) ||
    Boolean(source.wallLayer || source.costProperty);
  element("#for-tiled").hidden = !isTiled;
  element("#for-unknown").hidden = !problem.includes("--unknown") && !isPicture && !isTiled;
  // A Tiled map has no numbers to give a meaning to.
  form.classList.toggle("tiled", isTiled);
  if (isTiled) [meaning.value, field("nodata").value] = ["usual", ""];
  const more = find("details", HTMLDetailsElement, dialog);
  more.open =
    (isPicture && !numbers) ||
    ASKED_OPTIONS.some((key) => (key === wanted || field(key).value) && more.contains(field(key)));
  dialog.showModal();
  if (wanted) field(wanted).focus();
}

function answer(scene: Scene): Scene {
  const source = { ...scene.source, as: MEANINGS.find((name) => name === meaning.value) };
  for (const key of ASKED_OPTIONS) source[key] = field(key).value;
  if (meaning.value === "zero")
    source.legend = [ZERO_IS_WALL, source.legend].filter(Boolean).join();
  return {
    ...scene,
    source,
    unseen: scene.unseen && meaning.value !== "usual",
    starts: source.startMark === (scene.source.startMark ?? "") ? scene.starts : undefined,
    goals: source.goalMark === (scene.source.goalMark ?? "") ? scene.goals : undefined,
  };
}

export function startQuestion(): void {
  watch(["notice"], () => {
    const { text = "", question } = state.notice ?? {};
    if (question) ask(question, text);
    else dialog.close();
  });
  onClick("#read-as", () => update({ notice: { text: "", question: currentScene() } }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (state.notice?.question) openScene(answer(state.notice.question));
  });
  dialog.addEventListener("cancel", () => update({ notice: null }));
  onClick("#cancel", () => update({ notice: null }));
}
