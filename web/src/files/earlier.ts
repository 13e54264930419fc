// A link of version 1 holds a file that may now be read another way, or asked about. It must open
// to the map that its maker saw, so it gets the options that say what version 1 assumed.

import type { Source } from "../engine/types";
import { spelledAsCells } from "./exporting";

const UNEXPLORED_GREY = 205;
/** A field of a table that looks like the mark of a missing value. */
const MISSING = /(^|[\s,;|[])(-9{3,6}|-3276[78]|9999|-?[\d.]+e\+?([2-9]\d|\d{3}))(\.0*)?(?![\d.])/i;

/** There are none for a file that is still read the same way. */
export function firstAssumptions({ bytes, as, legend }: Source): Partial<Source> | undefined {
  const text = new TextDecoder().decode(bytes);
  if (/^P[25]\s/.test(text)) {
    if (as === "walls" && !legend) return { as: undefined, legend: "0=1,*=wall" };
    const grey = bytes.includes(UNEXPLORED_GREY) || text.includes(String(UNEXPLORED_GREY));
    return grey && !as && !legend ? { unknown: "open" } : undefined;
  }
  const assumed: Partial<Source> = {};
  const spelled = spelledAsCells(text);
  if (spelled !== text) assumed.bytes = new TextEncoder().encode(spelled);
  const isTable = /\d[\t ,;|]+[-\d]/.test(text);
  if (isTable && (as === "heights" || legend) && MISSING.test(text)) assumed.nodata = "nan";
  return assumed.bytes || assumed.nodata ? assumed : undefined;
}
