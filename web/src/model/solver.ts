// Keeps the state's answers up to date, by asking the worker.

import type { Errand, ErrandResult } from "../engine/fleet";
import { NO_AGENT } from "../engine/trip";
import { ASKED_OPTIONS, READING_FLAGS } from "../engine/types";
import type { Changes, Job, Opened, Reply, Rules, Source } from "../engine/types";
import { Board } from "./board";
import { Courier } from "./courier";
import { fleetJob, showPlan, type Aim } from "./planning";
import { inForce, rivals } from "./rules";
import {
  fail,
  state,
  update,
  watch,
  type Entry,
  type Notice,
  type Showing,
  type Stamp,
} from "./state";
import { facesAWay, wantedTrip } from "./trip";

/** A map, and all that an example, a link or the browser's storage says about it. */
export interface Scene extends Changes, Partial<Showing> {
  source: Source;
  past?: Entry[];
  future?: Entry[];
  stamp?: Stamp;
  notice?: Notice;
  /** Whether to store it at once, and not only when it is changed. */
  keep?: boolean;
  /** Whether it gets a new entry in the tab's history. */
  onward?: boolean;
}

const courier = new Courier(receive, resume);
const opening = new Map<number, Scene>();
let mapsAsked = 0;
let awaited: Scene | Promise<Scene> | undefined;
let map = 0;
let job = 0;
let scheduled = false;
/** Plans of earlier jobs than this are no longer wanted. */
let firstWanted = 0;
/** Those that the worker has yet to answer. */
let errands: Errand[] = [];
let hearErrand: (result: ErrandResult) => void;
/** The latest rules that the engine has taken. The page goes back to them if others are refused. */
let accepted: Rules = {};
/** The notice of a refusal that no earlier rules would mend. It goes when the user mends it. */
let standing: Notice | null = null;

function sendScene(number: number, scene: Scene): void {
  const { source, starts, goals, rules, paint, fences, links, edits, costs } = scene;
  const { trip, agents, size, loose, picked, unseen, written } = scene;
  const changes: Changes = {
    ...{ starts, goals, rules, paint, fences, links, edits, costs },
    ...{ trip, agents, size, loose, picked, unseen, written },
    forFleet: scene.view === "fleet",
  };
  courier.send({ kind: "open", map: number, source, changes });
}

function stillOpening(): boolean {
  return opening.size > 0 || awaited !== undefined;
}

/**
 * If the scene is refused, the page says why and keeps the map that it has. One that is still
 * being fetched gives way to a later one.
 */
export function openScene(coming: Scene | Promise<Scene>): void {
  awaited = coming;
  update({ busy: true });
  Promise.resolve(coming).then(
    (scene) => {
      if (awaited !== coming) return;
      awaited = undefined;
      opening.set(++mapsAsked, scene);
      sendScene(mapsAsked, scene);
    },
    (error: unknown) => {
      if (awaited !== coming) return;
      awaited = undefined;
      fail(error);
      solveSoon();
    },
  );
}

/** On a large map, what is held moves only the route, which the fastest algorithm finds. */
function hurried(): boolean {
  return state.holding && state.board.large;
}

function solve(aim: Aim = "mend"): void {
  scheduled = false;
  const { starts, goals, view } = state;
  const rules = inForce();
  const panes = state.algorithms.slice(0, view === "compare" ? 2 : 1);
  const algorithms = panes.map((chosen) => (hurried() || view === "field" ? "auto" : chosen));
  let extra: Job["extra"] = view === "field" ? "field" : "traces";
  if (hurried()) extra = "nothing";
  const trip = wantedTrip();
  // For a plain route, the caption and the map say enough.
  const explained = !hurried() && (facesAWay(trip) || trip.visit.length > 0);
  const asked = { id: ++job, starts, goals, trip, rules, algorithms, extra, explained };
  const fleet = view === "fleet" ? fleetJob(aim) : undefined;
  if (hurried() || fleet || rules.moves !== "any") update({ excesses: [] });
  update({ improving: fleet !== undefined && fleet.works.length > 0 });
  courier.send({ kind: "solve", map, job: { ...asked, fleet, rivals: hurried() ? [] : rivals() } });
}

/** Goes on from the fleet's plan as it is on the page. */
export function goOn(aim: "improve" | "rest"): void {
  firstWanted = job + 1;
  solve(aim);
}

function stopImproving(): void {
  if (state.improving && !state.busy) goOn("rest");
}

/** It would otherwise wait for a round of planning, which may take seconds. */
export function sendErrand(errand: Errand): void {
  stopImproving();
  errands.push(errand);
  courier.send({ kind: "errand", map, errand });
}

export function onErrand(hear: typeof hearErrand): void {
  hearErrand = hear;
}

function solveSoon(): void {
  if (map === 0 || scheduled) return;
  scheduled = true;
  queueMicrotask(() => solve());
  update({ busy: true, playing: state.playing && state.view === "fleet", step: Infinity });
  if (state.board.large && (state.field || state.traces.length > 0))
    update({ traces: [], field: null });
}

function sendWholeBoard(): void {
  courier.send({ kind: "edit", map, edit: state.board.whole(), onto: state.source });
}

/** A grid never sheds a layer, and would go on refusing the algorithms that need walls alone. */
function sendEdit(): void {
  if (state.board.shedLayer) sendWholeBoard();
  else courier.send({ kind: "edit", map, edit: state.patch });
}

/** The map goes first, since it stays if those that are being opened are refused. */
function resume(): void {
  sendWholeBoard();
  for (const [number, scene] of opening) sendScene(number, scene);
  if (opening.size > 0) return;
  for (const errand of errands) courier.send({ kind: "errand", map, errand });
  if (state.view === "fleet" && !state.busy) goOn(state.improving ? "improve" : "rest");
  else solveSoon();
}

function show({ reading, problem, agents, strokes, picked, fits }: Opened, asked: Scene): void {
  const board = new Board(reading);
  board.apply(strokes);
  const { source } = asked;
  // The earlier work keeps its own record, and this begins another.
  const scene: Scene = fits ? asked : { source, keep: true, onward: true };
  const misfit = "Read this way, the map has another size. What you had is in Your maps.";
  const astray = "Some of your fences lie on no side of these cells. They return with their cells.";
  const notes = [...reading.warnings, !fits && misfit, board.fences.misfits && astray];
  const text = notes.filter(Boolean).join("\n");
  accepted = problem.rules;
  errands = [];
  update({
    ...problem,
    scene,
    source,
    past: scene.past ?? [],
    future: scene.future ?? [],
    fileRules: reading.rules,
    marked: { starts: reading.starts, goals: reading.goals },
    picked,
    board,
    // A new map has no agents.
    view: scene.view ?? (state.view === "fleet" ? "search" : state.view),
    ...{ agents, chosen: null, plan: null, mended: null, tick: 0, moment: 0, playing: false },
    algorithms: scene.algorithms ?? state.algorithms,
    agent: NO_AGENT,
    routes: [],
    traces: [],
    field: null,
    excesses: [],
    cursor: null,
    side: 0,
    anchor: null,
    notice: scene.notice ?? (text ? { text } : null),
  });
}

function namesOption(message: string): boolean {
  const flags: string[] = ["as", ...ASKED_OPTIONS.map((key) => READING_FLAGS[key])];
  // A place that is off the map also names its flag, but is no fault of the reading.
  const named = [...message.matchAll(/--([\w-]+)/g)].some(([, flag]) => flags.includes(flag));
  return named && !message.includes("outside the grid");
}

function accept(): void {
  accepted = state.rules;
  if (state.notice === standing) update({ notice: null });
}

function receive(reply: Reply): void {
  const scene = opening.get(reply.map);
  opening.delete(reply.map);
  if (reply.kind === "ready") {
    if (state.ruleTable.length === 0) update({ ruleTable: reply.table });
  } else if (reply.kind === "opened" && scene) {
    map = reply.map;
    show(reply, scene);
  } else if (reply.kind === "failed") {
    // A reader that names an option can be answered, and so can one that was answered badly.
    const answerable = namesOption(reply.message) || state.notice?.question;
    fail(reply.message, answerable ? scene : undefined);
    if (scene && map !== 0) solveSoon();
    // A plan that was yet to be mended is for another problem.
    else update({ busy: stillOpening(), improving: false, ...(state.busy && { plan: null }) });
  } else if (reply.map !== map) {
    return;
  } else if (reply.kind === "refused" && reply.id === job && !scheduled) {
    fail(reply.message);
    standing = state.rules === accepted ? state.notice : null;
    const { agent = state.agent } = reply;
    if (standing)
      update({
        agent,
        routes: [],
        traces: [],
        field: null,
        plan: null,
        busy: false,
        improving: false,
      });
    else update({ rules: accepted });
  } else if (reply.kind === "errand") {
    errands.shift();
    hearErrand(reply.result);
  } else if (reply.kind === "plan" && state.view === "fleet" && reply.id >= firstWanted) {
    const current = reply.id === job && !scheduled;
    if (state.agents.length > 0) showPlan(reply.plan, current);
    if (!current) return;
    accept();
    update({ busy: stillOpening() });
    if (state.playing) stopImproving();
  } else if (reply.kind === "routes" && state.view !== "fleet") {
    const { routes, refusals, agent } = reply;
    if (reply.id === job && !scheduled) accept();
    update({ routes, refusals, agent, whyNoRoute: "" });
  } else if (reply.kind === "why") {
    update({ whyNoRoute: reply.whyNoRoute });
  } else if (reply.kind === "traces" && !["field", "fleet"].includes(state.view) && !hurried()) {
    update({ traces: reply.traces });
  } else if (reply.kind === "field" && state.view === "field" && !hurried()) {
    update({ field: reply.field });
  } else if (reply.kind === "excesses" && reply.id === job) {
    update({ excesses: reply.excesses });
  } else if (reply.kind === "done" && reply.id === job && !scheduled) {
    if (state.view === "fleet") accept();
    update({ busy: stillOpening(), improving: false });
  }
}

export function startSolver(): void {
  watch(["patch"], sendEdit);
  watch(["view"], () => {
    update({ traces: [], field: null, plan: null, playing: false });
    if (state.view === "fleet") update({ routes: [] });
  });
  watch(["playing"], () => {
    if (state.playing) stopImproving();
  });
  watch(
    ["board", "patch", "starts", "goals", "trip", "agents", "rules", "algorithms", "view"],
    solveSoon,
  );
  watch(["holding"], () => {
    if (!state.holding && state.board.large && state.view !== "fleet") solveSoon();
  });
}
