import type { Rules } from "./generated/rules.js";

/** What the engine says of one rule, from which a program can make a control for it. */
export interface RuleInfo {
  /** Its key in {@link Rules}. */
  name: keyof Rules;
  /** A whole number, any number, a choice, a list of numbers, one row of numbers, or many rows. */
  kind: "whole" | "number" | "choice" | "list" | "row" | "rows";
  /** The texts that it takes. */
  choices: string[];
  /** The names of a row's numbers. One that ends in `?` may be left out. */
  columns: string[];
  /** Whether it may be `null`. */
  optional: boolean;
  /** Its default: a choice, numbers with commas between, `"none"`, or `""` for an empty list. */
  default: string;
  /** The least that each of its numbers may be. */
  least: number;
  /** The most that each of its numbers may be. */
  most: number;
  /** A line that explains it. */
  help: string;
  /** Its heading in the command's help. A rule with none has no flag. */
  group: string;
  /** Its value, as the command's help shows it. */
  form: string;
}
