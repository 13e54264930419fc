// One map inside the engine. Bad input throws an Error with the command's message.

import load, { type NativeQuery, type NativeSession } from "wayfield-wasm";
import { ALGORITHMS, CORNERS, MEANINGS, READING_OPTIONS } from "./types";
import type { Algorithm, Cells, Field, Patch, Pixels, Problem } from "./types";
import type { Reading, Route, Source } from "./types";

const engine = load();

function orThrow<T>(result: T | Error): T {
  if (result instanceof Error) throw result;
  return result;
}

function toQuery({ starts, goals, rules }: Problem, algorithm: Algorithm): NativeQuery {
  return { starts, goals, algorithm: ALGORITHMS.indexOf(algorithm), smooth: rules.smooth };
}

export class Session {
  private constructor(private readonly native: NativeSession) {}

  static async create(): Promise<Session> {
    return new Session(new (await engine).Session());
  }

  read(source: Source): Reading {
    const texts = Object.fromEntries(READING_OPTIONS.map((key) => [key, source[key] ?? ""]));
    const as = source.as ? MEANINGS.indexOf(source.as) : -1;
    return orThrow(this.native.open(source.bytes, source.name, { ...texts, as }));
  }

  /** There are none if the file is no picture. */
  pixels({ bytes, name }: Source): Pixels | undefined {
    return orThrow(this.native.pixels(bytes, name));
  }

  edit(patch: Patch): void {
    orThrow(this.native.edit(patch));
  }

  setRules(rules: Problem["rules"]): void {
    orThrow(this.native.setRules({ ...rules, cutCorners: CORNERS.indexOf(rules.cutCorners) }));
  }

  refusal(problem: Problem, algorithm: Algorithm): string | undefined {
    return this.native.check(toQuery(problem, algorithm))?.message;
  }

  begin(problem: Problem, algorithm: Algorithm, watched: boolean): void {
    orThrow(this.native.begin(toQuery(problem, algorithm), watched));
  }

  /** The answer, if the search ends within so many expansions. */
  advance(expansions: number): Route | undefined {
    return orThrow(this.native.advance(expansions));
  }

  fieldTo(places: Cells): Field {
    return orThrow(this.native.fieldTo(places));
  }

  close(): void {
    this.native.delete();
  }
}
