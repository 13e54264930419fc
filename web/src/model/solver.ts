// Keeps the state's answers up to date, by asking the worker.

import type { Algorithm, Changes, Job, Reply, Source } from "../engine/types";
import { Board } from "./board";
import { Courier } from "./courier";
import { fail, state, update, watch, type Notice, type View } from "./state";

/** A map, and all that an example or a link says about it. */
export interface Scene extends Changes {
  source: Source;
  view?: View;
  algorithms?: [Algorithm, Algorithm];
  notice?: Notice;
}

const courier = new Courier(receive, resume);
const opening = new Map<number, Scene>();
let mapsAsked = 0;
let map = 0;
let job = 0;
let scheduled = false;

function sendScene(number: number, { source, starts, goals, rules, edits }: Scene): void {
  courier.send({ kind: "open", map: number, source, changes: { starts, goals, rules, edits } });
}

/** If the engine refuses the scene, the page says why and keeps the map that it has. */
export function openScene(scene: Scene): void {
  opening.set(++mapsAsked, scene);
  update({ busy: true });
  sendScene(mapsAsked, scene);
}

/** On a large map, what is held moves only the route, which the fastest algorithm finds. */
function hurried(): boolean {
  return state.holding && state.board.large;
}

function solve(): void {
  scheduled = false;
  const { starts, goals, rules, view } = state;
  const panes = state.algorithms.slice(0, view === "compare" ? 2 : 1);
  const algorithms = panes.map((chosen) => (hurried() || view === "field" ? "auto" : chosen));
  let extra: Job["extra"] = view === "field" ? "field" : "traces";
  if (hurried()) extra = "nothing";
  courier.send({ kind: "solve", map, job: { id: ++job, starts, goals, rules, algorithms, extra } });
}

function solveSoon(): void {
  if (map === 0 || scheduled) return;
  scheduled = true;
  queueMicrotask(solve);
  update({ busy: true, playing: false, step: Infinity });
  if (state.board.large && (state.field || state.traces.length > 0))
    update({ traces: [], field: null });
}

function sendWholeBoard(): void {
  courier.send({ kind: "edit", map, patch: state.board.edits(), onto: state.source });
}

/** A grid never sheds a layer, and would go on refusing the algorithms that need walls alone. */
function sendEdit(): void {
  if (state.board.shedLayer) sendWholeBoard();
  else courier.send({ kind: "edit", map, patch: state.patch });
}

/** The map goes first, since it stays if those that are being opened are refused. */
function resume(): void {
  sendWholeBoard();
  for (const [number, scene] of opening) sendScene(number, scene);
  if (opening.size === 0) solveSoon();
}

/** The painted maps that others have replaced, the latest last. */
export const shelf: Scene[] = [];

/** The map that gives way to a shelved one goes to the far end, so that each comes round. */
function shelvePainting(next: Scene): void {
  const at = shelf.indexOf(next);
  if (at >= 0) shelf.splice(at, 1);
  const { source, board, starts, goals, rules } = state;
  if (!board.edited) return;
  const painting = { source, starts, goals, rules, edits: board.edits() };
  if (at >= 0) shelf.unshift(painting);
  else shelf.push(painting);
}

function show({ reading, problem }: Extract<Reply, { kind: "opened" }>, scene: Scene): void {
  shelvePainting(scene);
  const board = new Board(reading);
  if (scene.edits) board.apply(scene.edits);
  const { source } = scene;
  const text = reading.warnings.join("\n");
  update({
    ...problem,
    source,
    marked: { starts: reading.starts, goals: reading.goals },
    board,
    view: scene.view ?? state.view,
    algorithms: scene.algorithms ?? state.algorithms,
    routes: [],
    traces: [],
    field: null,
    cursor: null,
    notice: scene.notice ?? (text ? { text } : null),
  });
}

function receive(reply: Reply): void {
  const scene = opening.get(reply.map);
  opening.delete(reply.map);
  if (reply.kind === "opened" && scene) {
    map = reply.map;
    show(reply, scene);
  } else if (reply.kind === "failed") {
    fail(reply.message, scene?.source);
    if (scene && map !== 0) solveSoon();
    else update({ busy: opening.size > 0 });
  } else if (reply.map !== map) {
    return;
  } else if (reply.kind === "routes") {
    update({ routes: reply.routes, refusals: reply.refusals });
  } else if (reply.kind === "traces" && state.view !== "field" && !hurried()) {
    update({ traces: reply.traces });
  } else if (reply.kind === "field" && state.view === "field" && !hurried()) {
    update({ field: reply.field });
  } else if (reply.kind === "done" && reply.id === job && !scheduled) {
    update({ busy: opening.size > 0 });
  }
}

export function startSolver(): void {
  watch(["patch"], sendEdit);
  watch(["view"], () => {
    update({ traces: [], field: null });
  });
  watch(["board", "patch", "starts", "goals", "rules", "algorithms", "view"], solveSoon);
  watch(["holding"], () => {
    if (!state.holding && state.board.large) solveSoon();
  });
}
