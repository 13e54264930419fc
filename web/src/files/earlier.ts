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

/** There are none for a file that is still read the same way. */
export function firstAssumptions({ bytes, as, legend }: Source): Partial<Source> | undefined {
  const text = new TextDecoder().decode(bytes);
  if (/^P[25]\s/.test(text)) {
    if (as === "walls" && !legend) return { as: undefined, legend: "0=1,*=wall" };
    const grey = bytes.includes(UNEXPLORED_GREY) || text.includes(String(UNEXPLORED_GREY));
    return grey && !as && !legend ? { unknown: "open" } : undefined;
  }
  if (!as && legend && hasStarredLetters(text, legend)) return { as: "heights" };
  const assumed: Partial<Source> = {};
  const spelled = spelledAsCells(text).replace(SIZE, "$&.0");
  if (spelled !== text) assumed.bytes = new TextEncoder().encode(spelled);
  const isTable = /\d[\t ,;|]+[-\d]/.test(text);
  if (isTable && (as === "heights" || legend) && MISSING.test(text)) assumed.nodata = "nan";
  return assumed.bytes || assumed.nodata ? assumed : undefined;
}
