// One map inside the engine, with its edits and the search that is under way on it.

import { describeAgent, Pathfinder, Search, takeEvents } from "wayfield/full";
import { inFlags, whyNoRoute, type Cell, type GridMap, type RouteOptions } from "wayfield/full";
import { emptyField, toField, toRoute } from "./answers";
import { Editor } from "./editor";
import { failureOf, fromFlags, isRefusal, keyOf, messageOf } from "./flags";
import type { Errand, ErrandResult, Plan, Round } from "./fleet";
import { planRound, runErrand } from "./fleet-calls";
import { cellsOn, flatPoints, outsideMessage } from "./places";
import { Recorder } from "./trace";
import { DIRECT, endsAtGoal } from "./trip";
import type { Agent, Algorithm, Cells, Edit, Field, Problem, Reading, Route, Rules } from "./types";

type Query = [starts: Cell[], goals: Cell[], options: RouteOptions];

export class Session {
  private readonly editor: Editor;
  private readonly usual: Rules;
  private readonly cellCount: number;
  private inForce?: { key: string; finder: Pathfinder; anyAngle: boolean };
  /** Each is kept for its memory. */
  private searches: { plain?: Search; watched?: Search } = {};
  private running?: { search: Search; recorder?: Recorder };

  /** It closes the map when it is closed itself. */
  constructor(
    private readonly map: GridMap,
    reading: Reading,
  ) {
    this.editor = new Editor(map, reading);
    this.usual = reading.rules;
    this.cellCount = reading.walls.length;
  }

  edit(edit: Edit): void {
    this.editor.apply(edit);
  }

  /** Returns why they cannot be used, if they cannot. The earlier rules then stay. */
  setRules(rules: Rules): string | undefined {
    return failureOf(() => this.adopt(rules));
  }

  agent(): Agent {
    const { headings, outline, fleetMoves } = describeAgent(this.finder);
    return { headings, outline: flatPoints(this.map, outline), fleetMoves: String(fleetMoves) };
  }

  refusal(problem: Problem, algorithm: Algorithm): string | undefined {
    const { starts, goals, trip } = problem;
    return (
      outsideMessage(this.map, "from", starts) ??
      (endsAtGoal(trip) ? outsideMessage(this.map, "to", goals) : undefined) ??
      outsideMessage(this.map, "visit", trip.visit) ??
      failureOf(() => this.finder.check(...this.query(problem, algorithm)))
    );
  }

  begin(problem: Problem, algorithm: Algorithm, watched: boolean): void {
    const [starts, goals, options] = this.query(problem, algorithm);
    const kind = watched ? "watched" : "plain";
    let search = this.searches[kind];
    if (search) search.restart(starts, goals, options);
    else search = new Search(this.finder, starts, goals, { ...options, watched });
    this.searches[kind] = search;
    this.running = { search, recorder: watched ? new Recorder(this.cellCount) : undefined };
  }

  /** The answer, if the search ends within so many expansions. A watched one has its trace. */
  advance(expansions: number): Route | undefined {
    if (!this.running) return undefined;
    const { search, recorder } = this.running;
    const found = search.run({ expansions });
    recorder?.record(takeEvents(search));
    if (!found) return undefined;
    this.running = undefined;
    return { ...toRoute(this.map, this.finder, found), trace: recorder?.toTrace() };
  }

  /** The answer in one call, which nothing can interrupt. */
  route(problem: Problem, algorithm: Algorithm): Route {
    const found = this.finder.route(...this.query(problem, algorithm));
    return toRoute(this.map, this.finder, found, cellsOn(this.map, problem.trip.visit));
  }

  whyNoRoute(problem: Problem): string {
    return inFlags(whyNoRoute(this.finder, ...this.query(problem, "auto")));
  }

  /** It is empty if it is refused, since `refusal` says why. */
  fieldTo(goals: Cells, { headings } = DIRECT): Field {
    if (outsideMessage(this.map, "to", goals)) return emptyField(this.cellCount);
    const { finder } = this;
    const options = { startHeading: headings.starts, goalHeading: headings.goals };
    let field;
    try {
      field = finder.fieldTo(cellsOn(this.map, goals), options);
      return toField(this.map, field, this.inForce?.anyAngle ?? false);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return emptyField(this.cellCount);
    } finally {
      field?.close();
    }
  }

  /** Nothing can interrupt it. */
  plan(round: Round): Plan {
    return planRound(this.map, this.finder, round);
  }

  run(errand: Errand): ErrandResult {
    try {
      return runErrand(this.map, this.finder, errand);
    } catch (error) {
      return { refusal: messageOf(error) };
    }
  }

  close(): void {
    this.dropRules();
    this.map.close();
  }

  private get finder(): Pathfinder {
    return this.inForce?.finder ?? this.adopt(this.usual);
  }

  private adopt(rules: Rules): Pathfinder {
    const key = keyOf(rules, this.usual);
    if (key === this.inForce?.key) return this.inForce.finder;
    const parsed = fromFlags(rules, this.usual);
    const finder = new Pathfinder(this.map, parsed);
    this.dropRules();
    this.inForce = { key, finder, anyAngle: parsed.moves === "any" };
    return finder;
  }

  private dropRules(): void {
    for (const search of Object.values(this.searches)) search.close();
    this.inForce?.finder.close();
    this.searches = {};
    this.inForce = this.running = undefined;
  }

  private query({ starts, goals, trip, rules }: Problem, algorithm: Algorithm): Query {
    const toGoal = endsAtGoal(trip);
    const options = {
      algorithm,
      smooth: Boolean(rules.smooth) && rules.moves !== "any",
      startHeading: trip.headings.starts,
      goalHeading: trip.headings.goals,
      visit: cellsOn(this.map, trip.visit),
      roundTrip: !toGoal && trip.ending === "start",
    };
    return [cellsOn(this.map, starts), toGoal ? cellsOn(this.map, goals) : [], options];
  }
}
