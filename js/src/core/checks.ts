// Checks of arguments. WebAssembly would silently turn anything into a number.

export type Fields = Record<string, unknown>;

/** A value as a message shows it. */
export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (isList(value)) {
    const isShort = value.length < 9 && Array.from(value).every((one) => !isObject(one));
    return isShort ? `[${Array.from(value, shown).join(", ")}]` : `an array of ${value.length}`;
  }
  if (typeof value === "function" || typeof value === "bigint") return `a ${typeof value}`;
  return isObject(value) ? "an object" : String(value);
}

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

export const wrong = (label: string, wanted: string, value: unknown, Kind = TypeError): Error =>
  new Kind(`${label} must be ${wanted}, not ${shown(value)}`);

export function number(value: unknown, label: string): number {
  if (typeof value !== "number") throw wrong(label, "a number", value);
  if (Number.isNaN(value)) throw wrong(label, "a number", value, RangeError);
  return value;
}

export function whole(value: unknown, label: string, least = 0, most = 2 ** 31 - 1): number {
  const it = number(value, label);
  if (Number.isInteger(it) && it >= least && it <= most) return it;
  throw wrong(label, `a whole number from ${least} to ${most}`, it, RangeError);
}

export function flag(value: unknown, label: string): number {
  if (typeof value !== "boolean") throw wrong(label, "true or false", value);
  return +value;
}

export function text(value: unknown, label: string): string {
  if (typeof value !== "string" || value.includes("\0")) throw wrong(label, "a string", value);
  return value;
}

/** The position of a value among its choices. */
export function choice(value: unknown, label: string, choices: readonly string[]): number {
  const at = choices.indexOf(value as string);
  const Kind = typeof value === "string" ? RangeError : TypeError;
  if (at < 0) throw wrong(label, `one of ${choices.map(shown).join(", ")}`, value, Kind);
  return at;
}

/** Maps a list, and names each item for its own checks. Unlike `map`, it visits holes. */
export function each<T>(
  value: unknown,
  label: string,
  convert: (item: unknown, label: string) => T,
): T[] {
  if (!isList(value)) throw wrong(label, "an array", value);
  return Array.from(value, (item, at) => convert(item, `${label}[${at}]`));
}

/** An object of options that has no other keys than these. */
export function only(value: unknown, label: string, known: readonly string[]): Fields {
  if (value === undefined) return {};
  if (!isObject(value) || isList(value) || Symbol.iterator in value) {
    throw wrong(label, "a plain object", value);
  }
  for (const key in value) {
    if (known.includes(key)) continue;
    const like = known.find((name) => name.toLowerCase() === key.replace(/_/g, "").toLowerCase());
    const help = like ? `Did you mean ${like}?` : `It takes ${known.join(", ")}`;
    throw new TypeError(`${label} has the unknown key ${shown(key)}. ${help}`);
  }
  return value;
}

export function bytesOf(value: unknown, label: string, others = ""): ArrayBufferView {
  if (ArrayBuffer.isView(value)) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wrong(label, `${others}a Uint8Array or an ArrayBuffer`, value);
}
