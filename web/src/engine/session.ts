// One map inside the engine. Bad input throws an Error with the command's message.

import load, { type NativeQuery, type NativeSession } from "wayfield-wasm";
import type { Errand, ErrandResult, Plan, Round } from "./fleet";
import { DIRECT, endsAtGoal } from "./trip";
import { ALGORITHMS, layerNames, READING_OPTIONS } from "./types";
import type { Agent, Algorithm, Cells, Edit, Field, Pixels, Problem } from "./types";
import type { Reading, Route, RuleInfo, Rules, Source } from "./types";
import { readXml } from "./xml";

const engine = load({ readXml });

/** The library has this in its queries, but the page shows it among the rules. */
const SMOOTH: RuleInfo = {
  ...{ flag: "smooth", kind: "switch", group: "Moves", form: "", help: "" },
  ...{ least: 0, most: 1, usual: "" },
};

export async function ruleTable(): Promise<RuleInfo[]> {
  return [...(await engine).ruleTable(), SMOOTH];
}

function orThrow<T>(result: T | Error): T {
  if (result instanceof Error) throw result;
  return result;
}

function toQuery({ starts, goals, trip, rules }: Problem, algorithm: Algorithm): NativeQuery {
  const smooth = Boolean(rules.smooth) && rules.moves !== "any";
  const toGoal = endsAtGoal(trip);
  return {
    starts,
    goals: toGoal ? goals : new Int32Array(),
    algorithm: ALGORITHMS.indexOf(algorithm),
    smooth,
    headings: trip.headings,
    visit: trip.visit,
    roundTrip: !toGoal && trip.ending === "start",
  };
}

export class Session {
  private constructor(private readonly native: NativeSession) {}

  static async create(): Promise<Session> {
    return new Session(new (await engine).Session());
  }

  read(source: Source): Reading {
    const texts = Object.fromEntries(READING_OPTIONS.map((key) => [key, source[key] ?? ""]));
    const options = { ...texts, as: source.as ?? "", wallLayer: layerNames(source.wallLayer) };
    return orThrow(this.native.open(source.bytes, source.name, options));
  }

  /** There are none if the file is no picture. */
  pixels({ bytes, name }: Source): Pixels | undefined {
    return orThrow(this.native.pixels(bytes, name));
  }

  edit(edit: Edit): void {
    orThrow(this.native.edit(edit));
  }

  /** Returns why they cannot be used, if they cannot. The earlier rules then stay. */
  setRules(rules: Rules): string | undefined {
    return this.native.setRules(rules)?.message;
  }

  agent(): Agent {
    return orThrow(this.native.agent());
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

  /** The answer in one call, which nothing can interrupt. */
  route(problem: Problem, algorithm: Algorithm): Route {
    return orThrow(this.native.route(toQuery(problem, algorithm)));
  }

  whyNoRoute(problem: Problem, { status }: Route): string {
    return orThrow(this.native.whyNoRoute(toQuery(problem, "auto"), status));
  }

  fieldTo(goals: Cells, trip = DIRECT): Field {
    return orThrow(this.native.fieldTo(toQuery({ starts: goals, goals, trip, rules: {} }, "auto")));
  }

  /** Nothing can interrupt it. */
  plan(round: Round): Plan {
    return orThrow(this.native.plan(round));
  }

  run(errand: Errand): ErrandResult {
    const { native } = this;
    let result: ErrandResult | Error;
    if (errand.task === "scatter") {
      result = native.scatter(errand.count, errand.seed);
    } else if (errand.task === "read") {
      result = native.readAgents(errand.source.bytes, errand.source.name);
    } else {
      const text = native.planFile(errand.plan, errand.name);
      result = text instanceof Error ? text : { name: errand.name, text };
    }
    return result instanceof Error ? { refusal: result.message } : result;
  }

  close(): void {
    this.native.delete();
  }
}
