// The controls for how the agent moves. There is one for each line of the library's table of rules.

import { suitsAgent } from "../engine/trip";
import type { RuleInfo } from "../engine/types";
import { FLYING, isUnusual, rulesWith, ruleTable, tidy, walks, whyIdle } from "../model/rules";
import { state, update, watch } from "../model/state";
import { excessText, ruleTitle } from "../view/words";
import { element, find, make } from "./dom";

/** These come first, in this order and with these notes. The rest are under "More rules". */
const FOREMOST: Record<string, string> = {
  "turn-radius": "Makes it a vehicle",
  "reverse-cost": "A factor; empty bars reversing",
  footprint: "Its corners in cells: x forward, y to the left",
  moves: "0 leaves only leaps",
  "cut-corners": "",
  leap: "DX,DY for each, with spaces between",
  "max-climb": "",
  "agent-size": "A square; pays for the dearest cell under it",
  "turn-cost": "",
  smooth: "",
};

/** These are hidden where nothing would come of them. The others are then only disabled. */
const RARE = ["headroom", "climb-cost"];

interface Control {
  field: HTMLInputElement | HTMLFieldSetElement;
  show: (value: string) => void;
}

function change({ flag }: RuleInfo, value: string): void {
  if (value === state.rules[flag]) return;
  const notice = state.notice?.failed ? null : state.notice;
  update({ rules: rulesWith(flag, value), notice });
}

function suitsCells({ flag }: RuleInfo, value: string): boolean {
  const { shoved, floors } = state.board;
  if (flag !== "moves") return true;
  if (walks()) return value === "4" || value === "8";
  if (value === "0") return true;
  if (shoved) return value === "6";
  return !FLYING.includes(value) || floors.named;
}

function choice(rule: RuleInfo): Control {
  const field = make("fieldset", { className: "segments" });
  const radios = rule.form.split("|").map((value) => {
    const radio = make("input", { type: "radio", name: rule.flag, value });
    radio.addEventListener("change", () => change(rule, value));
    const label = make("label", {}, radio, make("span", {}, value));
    field.append(label);
    return { radio, label };
  });
  const show = (value: string): void => {
    for (const { radio, label } of radios) {
      radio.checked = radio.value === value;
      label.hidden = !suitsCells(rule, radio.value);
    }
  };
  return { field, show };
}

function toggle(rule: RuleInfo): Control {
  const field = make("input", { type: "checkbox", role: "switch" });
  field.addEventListener("change", () => change(rule, field.checked ? "1" : ""));
  return { field, show: (value) => (field.checked = value !== "") };
}

/** An empty field means the usual value. A number that the field's limits refuse changes nothing. */
function typed(rule: RuleInfo): Control {
  const { kind, least, most, usual } = rule;
  const numeric = kind === "whole" || kind === "number";
  const field = make("input", { type: numeric ? "number" : "text", spellcheck: false });
  field.placeholder = numeric ? usual : rule.form;
  if (numeric) Object.assign(field, { min: least, step: kind === "whole" ? 1 : "any" });
  if (numeric && most < Infinity) field.max = String(most);
  const value = (): string => tidy(field.value) || usual;
  // Half of a list would be refused, so a text counts only once it is entered.
  // The 1 of a 10 may be refused too, so a number is not put back until it is entered.
  let typing = false;
  field.addEventListener(numeric ? "input" : "change", () => {
    typing = numeric && document.activeElement === field;
    if (field.checkValidity()) change(rule, value());
  });
  field.addEventListener("change", () => field.reportValidity());
  for (const type of ["change", "blur"]) {
    field.addEventListener(type, () => {
      typing = false;
      show(state.rules[rule.flag] ?? usual);
    });
  }
  let shown: string | undefined;
  const show = (wanted: string): void => {
    if (typing && wanted !== value()) return;
    const blank = wanted === "none" || (!numeric && wanted === usual);
    if (wanted !== shown && (wanted !== value() || !shown)) field.value = blank ? "" : wanted;
    shown = wanted;
  };
  return { field, show };
}

function controlFor(rule: RuleInfo): Control {
  if (rule.kind === "switch") return toggle(rule);
  return rule.kind === "name" || /^\d+(\|\w+)+$/.test(rule.form) ? choice(rule) : typed(rule);
}

function row(rule: RuleInfo): HTMLElement {
  const { field, show } = controlFor(rule);
  const title = ruleTitle(rule.flag).replace(/./, (letter) => letter.toUpperCase());
  Object.assign(field, { id: rule.flag, ariaLabel: title, title: rule.help });
  const note = make("small");
  const tag = field instanceof HTMLInputElement ? "label" : "div";
  const line = make(tag, { className: `rule ${rule.kind}` }, make("span", {}, title, note), field);
  watch(["rules", "board", "patch", "view"], () => {
    const idle = whyIdle(rule);
    const flight = rule.flag === "moves" && state.board.floors.named && !walks();
    const own: string | undefined = flight
      ? "6, 18 and 26 fly between floors"
      : FOREMOST[rule.flag];
    const text = idle ?? own ?? rule.help.replace(/ \([^()]*\)$/, "");
    line.classList.toggle("wide", flight);
    if (note.textContent !== text) note.textContent = text;
    field.disabled = idle !== undefined;
    line.hidden =
      !suitsAgent(rule.flag, state.rules) || (field.disabled && RARE.includes(rule.flag));
    show(state.rules[rule.flag] ?? rule.usual);
  });
  return line;
}

function addControls(table: RuleInfo[]): void {
  const more = find("#more-rules", HTMLDetailsElement);
  const foremost = Object.keys(FOREMOST).flatMap((flag) =>
    table.filter((one) => one.flag === flag),
  );
  const rest = table.filter((rule) => !foremost.includes(rule));
  const excesses = make("small", { id: "excesses" });
  element("#foremost-rules").append(
    ...foremost.flatMap((rule) => (rule.flag === "moves" ? [row(rule), excesses] : row(rule))),
  );
  watch(["excesses"], () => {
    excesses.textContent = excessText();
  });
  for (const group of new Set(rest.map((rule) => rule.group))) {
    more.append(make("h3", {}, group), ...rest.filter((rule) => rule.group === group).map(row));
  }
  // No rule that is in force stays out of sight.
  watch(["scene"], () => {
    more.open ||= rest.some((rule) => isUnusual(rule));
  });
}

export function startRules(): void {
  void ruleTable.then(addControls);
}
