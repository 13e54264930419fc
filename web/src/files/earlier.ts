// A link of version 1 holds a file that may now be read another way, or asked about. It must open
// to the map that its maker saw, so it gets the options that say what version 1 assumed.

import type { Source } from "../engine/types";
import { spelledAsCells } from "./exporting";

const UNEXPLORED_GREY = 205;
/** A field of a table that looks like the mark of a missing value. */
const MISSING = /(^|[\s,;|[])(-9{3,6}|-3276[78]|9999|-?[\d.]+e\+?([2-9]\d|\d{3}))(\.0*)?(?![\d.])/i;

/** The first of two whole numbers that may give the size of the table of two columns below. */
const SIZE = /^\s*(2(?= +\d+\s)|\d+(?= +2\s))(?= +\d+ *[\r\n]+ *-?[\d.]*\d +[-\d.]+ *([\r\n]|$))/;

/** Whether a text is mainly letters that only the legend's star names. They were heights. */
function hasStarredLetters(text: string, legend: string): boolean {
  const count = (kind: RegExp): number =>
    (text.match(kind) ?? []).filter((one) => !legend.includes(`${one}=`)).length;
  const isDrawing = !/[\d\ufffd]/.test(text);
  return isDrawing && /(^|,) *\*=/.test(legend) && count(/[a-z]/g) > count(/[#.%]/g);
}

/**
 * The cells of a table that may now be taken for a list of points, or lose a column of labels: one
 * of three columns, or one under headings. As JSON they are cells beyond doubt.
 */
function doubtfulTableAsJson(text: string): string | undefined {
  const separator = /[;\t|]/.test(text) ? /\s*[;\t|]\s*/ : /\s*,\s*|\s+/;
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() && !line.startsWith("#"));
  const rows = lines.map((line) => line.trim().split(separator));
  const isNumber = (field: string): boolean => /^(-?\d+(\.\d+)?(e[+-]?\d+)?|nan|inf)$/i.test(field);
  const first = rows.findIndex((row) => row.every(isNumber));
  const cells = rows.slice(first);
  const isTable = cells.every((row) => row.length === cells[0].length && row.every(isNumber));
  if (first < 0 || !isTable || cells[0].length < 2) return undefined;
  const isHeaded = first > 0 && rows[first - 1].length === cells[0].length;
  if (!isHeaded && !(cells[0].length === 3 && cells.length > 2)) return undefined;
  return `[${cells.map((row) => `[${row.join()}]`).join(",\n")}]`;
}

/** There are none for a file that is still read the same way. */
export function firstAssumptions({ bytes, as, legend }: Source): Partial<Source> | undefined {
  const text = new TextDecoder().decode(bytes);
  if (/^P[25]\s/.test(text)) {
    if (as === "walls" && !legend) return { as: undefined, legend: "0=1,*=wall" };
    const grey = bytes.includes(UNEXPLORED_GREY) || text.includes(String(UNEXPLORED_GREY));
    return grey && !as && !legend ? { unknown: "open" } : undefined;
  }
  // Moving AI's water was a wall.
  if (
    /^\s*type\s/i.test(text) &&
    /^[^\sa-z]*W[^\sa-z]*\s*$/m.test(text) &&
    !legend?.includes("W=")
  ) {
    return { legend: legend ? `${legend},W=wall` : "W=wall" };
  }
  if (!as && legend && hasStarredLetters(text, legend)) return { as: "heights" };
  const assumed: Partial<Source> = {};
  const spelled = doubtfulTableAsJson(text) ?? spelledAsCells(text).replace(SIZE, "$&.0");
  if (spelled !== text) assumed.bytes = new TextEncoder().encode(spelled);
  const isTable = /\d[\t ,;|]+[-\d]/.test(text);
  if (isTable && (as === "heights" || legend) && MISSING.test(text)) assumed.nodata = "nan";
  return assumed.bytes || assumed.nodata ? assumed : undefined;
}
