// Tools for making example maps. The same seed always gives the same map.

/** Browsers round `Math.hypot` differently, and a link must give the same map in them all. */
export function distance(x: number, y: number): number {
  const longer = Math.max(Math.abs(x), Math.abs(y));
  const [across, down] = [x / longer, y / longer];
  return longer === 0 ? 0 : Math.sqrt(across * across + down * down) * longer;
}

/** From 0 to 1, and unrelated from one cell to the next. */
export function scatter(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** From 0 to 1, in smooth swells about one unit across. */
export function swell(x: number, y: number, seed: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const blend = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  const row = (at: number): number =>
    blend(scatter(left, at, seed), scatter(left + 1, at, seed), x - left);
  return blend(row(top), row(top + 1), y - top);
}

/** Swells with finer ones upon them. */
export function rough(x: number, y: number, seed: number): number {
  return 0.68 * swell(x, y, seed) + 0.32 * swell(2.3 * x + 0.4, 2.3 * y + 0.7, seed + 1);
}

/** The cells of a map's text that hold a character, row by row. */
export function cellsWith(character: string, text: string): Int32Array {
  const inRow = (row: string, y: number): number[] =>
    row.split("").flatMap((held, x) => (held === character ? [x, y] : []));
  return Int32Array.from(text.split("\n").flatMap(inRow));
}

export function sketch(
  width: number,
  height: number,
  character: (x: number, y: number) => string,
): string {
  let text = "";
  for (let y = 0; y < height; y++) {
    text += Array.from({ length: width }, (_, x) => character(x, y)).join("") + "\n";
  }
  return text;
}
