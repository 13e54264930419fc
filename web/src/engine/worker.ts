// Runs the engine off the page's thread, in slices, so that a newer request can end a long search.

import { messageOf, ruleTable } from "./flags";
import { bestOf, canImprove, type FleetJob } from "./fleet";
import { readSource } from "./map-file";
import { open } from "./opening";
import { Session } from "./session";
import { fitted } from "./trip";
import { ALGORITHMS, toRun } from "./types";
import type { Algorithm, Answer, Excess, Job, Refusals, Request, Route } from "./types";

const SLICE_EXPANSIONS = 10_000;
const SLICE_MS = 8;
/** A route is not given up this soon, or a drag on a slow map would show none. */
const PATIENCE_MS = 150;

const inbox: Request[] = [];
let working = false;
let current: { map: number; session: Session } | undefined;

function reply(map: number, answer: Answer, arrays: object[] = []): void {
  const transfer = arrays
    .flatMap((holder): unknown[] => Object.values(holder))
    .flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer] : []));
  postMessage({ ...answer, map }, { transfer });
}

/** Lets waiting requests into the inbox. A timer would wait 4 ms each time. */
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

function superseded(): boolean {
  return inbox.some(({ kind, map }) => kind === "solve" && map === current?.map);
}

/** Tells the page that the worker will hear nothing for a while. */
function warnOfLongCall({ id }: Job): void {
  reply(current?.map ?? 0, { kind: "long call", id });
}

async function search(
  session: Session,
  job: Job,
  algorithms: Algorithm[],
  watched: boolean,
): Promise<Route[] | undefined> {
  // A search in slices takes no places to visit, so there is none to watch either.
  if (job.trip.visit.length > 0) {
    if (watched) return [];
    warnOfLongCall(job);
    return algorithms.map((algorithm) => session.route(job, algorithm));
  }
  const patientUntil = performance.now() + (watched ? SLICE_MS : PATIENCE_MS);
  const routes: Route[] = [];
  for (const algorithm of algorithms) {
    session.begin(job, algorithm, watched);
    let route: Route | undefined;
    for (let rested = performance.now(); !(route = session.advance(SLICE_EXPANSIONS));) {
      if (performance.now() < Math.max(rested + SLICE_MS, patientUntil)) continue;
      await breathe();
      // Opening a map drops this job, and the page asks again if the map is refused.
      if (superseded() || inbox.some(({ kind }) => kind === "open")) return undefined;
      rested = performance.now();
    }
    routes.push(route);
  }
  return routes;
}

/** Leaves the session under other rules. There is no answer if a newer request came first. */
async function compare(session: Session, job: Job, cost: number): Promise<Excess[] | undefined> {
  const excesses: Excess[] = [];
  for (const rules of cost > 0 && cost < Infinity ? job.rivals : []) {
    await breathe();
    if (superseded()) return undefined;
    if (session.setRules(rules)) continue;
    const routes = await search(session, { ...job, rules }, ["auto"], false);
    if (!routes) return undefined;
    excesses.push([rules.moves, routes[0].cost / cost - 1]);
  }
  return excesses;
}

/** Between rounds it runs errands, and gives way to any other request. */
async function planFleet(map: number, session: Session, job: Job, fleet: FleetJob): Promise<void> {
  const { agents, works, seed } = fleet;
  let best = fleet.known;
  for (const [round, work] of works.entries()) {
    warnOfLongCall(job);
    const previous = best?.paths ?? fleet.previous;
    best = bestOf(best, session.plan({ agents, previous, work, seed: seed + round }));
    reply(map, { kind: "plan", plan: best, id: job.id });
    if (!canImprove(best)) break;
    await breathe();
    while (inbox.at(0)?.kind === "errand") await handle(inbox.splice(0, 1)[0]);
    if (inbox.length > 0) return;
  }
  reply(map, { kind: "done", id: job.id });
}

async function solve(map: number, session: Session, asked: Job): Promise<void> {
  const { id } = asked;
  const message = session.setRules(asked.rules);
  if (message) return reply(map, { kind: "refused", message, id });
  if (asked.fleet) return planFleet(map, session, asked, asked.fleet);
  const agent = session.agent();
  const job = { ...asked, trip: fitted(asked.trip, agent) };
  const refusals: Refusals = {};
  for (const algorithm of ALGORITHMS) refusals[algorithm] = session.refusal(job, algorithm);
  if (refusals.auto) return reply(map, { kind: "refused", message: refusals.auto, agent, id });
  const algorithms = job.algorithms.map((wanted) => toRun(wanted, refusals));

  let routes = await search(session, job, algorithms, false);
  // A first run also pays for memory and for compiling, so a quick one is timed again.
  if (job.extra === "traces" && routes?.every(({ seconds }) => seconds < 0.25)) {
    routes = await search(session, job, algorithms, false);
  }
  if (!routes) return;
  reply(map, { kind: "routes", routes, refusals, agent, id });
  if (job.explained && routes[0].path.length === 0) {
    await breathe();
    if (superseded()) return;
    warnOfLongCall(job);
    reply(map, { kind: "why", whyNoRoute: session.whyNoRoute(job), id });
  }
  if (job.extra === "field") {
    warnOfLongCall(job);
    const field = session.fieldTo(job.goals, job.trip);
    reply(map, { kind: "field", field, id }, [field]);
  } else if (job.extra === "traces") {
    const watched = await search(session, job, algorithms, true);
    if (!watched) return;
    const traces = watched.flatMap(({ trace, algorithm }) =>
      trace ? { ...trace, algorithm } : [],
    );
    reply(map, { kind: "traces", traces, id }, traces);
  }
  if (job.rivals.length > 0) {
    const excesses = await compare(session, job, routes[0].cost);
    if (!excesses) return;
    reply(map, { kind: "excesses", excesses, id });
  }
  reply(map, { kind: "done", id });
}

async function handle(request: Request): Promise<void> {
  const { map } = request;
  if (request.kind === "open") {
    const [session, opened] = open(request.source, request.changes);
    current?.session.close();
    current = { map, session };
    return reply(map, { kind: "opened", ...opened });
  }
  if (request.kind === "edit" && request.onto && (!current || map === current.map)) {
    current?.session.close();
    current = undefined; // It stays so if the reading fails.
    current = { map, session: new Session(...readSource(request.onto)) };
  }
  if (map !== current?.map) return;
  if (request.kind === "edit") current.session.edit(request.edit);
  else if (request.kind === "errand")
    reply(map, { kind: "errand", result: current.session.run(request.errand) });
  else if (!superseded()) await solve(map, current.session, request.job);
}

async function work(): Promise<void> {
  working = true;
  for (let request; (request = inbox.shift());) {
    try {
      await handle(request);
    } catch (error) {
      reply(request.map, { kind: "failed", message: messageOf(error) });
    }
    await breathe();
  }
  working = false;
}

reply(0, { kind: "ready", table: ruleTable() });

addEventListener("message", (event: MessageEvent<Request>) => {
  inbox.push(event.data);
  if (!working) void work();
});
