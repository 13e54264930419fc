// A fleet at one moment: its starts, its goals, what is left of its paths, and its agents. In pixels.

import { distance, plus } from "../engine/lattice";
import type { Cell, Point } from "../engine/types";
import { agentCount, agentIn, cellAtTick, chosenAgent, endOf } from "../model/agents";
import { everyAgent, ownerOf, shownPath } from "../model/agents";
import { state } from "../model/state";
import { camera } from "./camera";
import { floorsUp } from "./floors";
import { disc, stroke } from "./marks";
import { FONT, palette } from "./palette";
import { addCurve } from "./passages";
import type { Context } from "./sheet";

/** The paths of more agents would hide the map, so only the one that is singled out has its own. */
const MOST_PATHS = 60;
/** In pixels. A smaller mark has no room for a number. */
const NUMBERED_RADIUS = 7;

function colourOf(agent: number): string {
  const { agents } = palette();
  return agents[agent % agents.length];
}

/** Whether they are drawn side by side, unlike the ends of a portal, a leap or a wrapped step. */
function touch(from: Cell, to: Cell): boolean {
  const { board } = state;
  return floorsUp(from, to) === 0 && distance(board.centre(from), board.centre(to)) < 1.5;
}

/** Between cells that do not touch, an agent shrinks at one and grows at the other. */
function poseOf(agent: number): { point: Point; size: number } {
  const tick = Math.floor(state.moment);
  const [from, to, share] = [
    cellAtTick(agent, tick),
    cellAtTick(agent, tick + 1),
    state.moment - tick,
  ];
  const [start, end] = [camera.pointOf(from), camera.pointOf(to)];
  if (touch(from, to)) return { point: plus(start, plus(end, start, -1), share), size: 1 };
  return { point: share < 0.5 ? start : end, size: Math.abs(1 - 2 * share) };
}

function wayAhead(agent: number): Path2D {
  const line = new Path2D();
  const { x, y } = poseOf(agent).point;
  line.moveTo(x, y);
  for (let tick = Math.floor(state.moment) + 1; 2 * tick < shownPath(agent).length; tick++) {
    const [from, to] = [cellAtTick(agent, tick - 1), cellAtTick(agent, tick)];
    const end = camera.pointOf(to);
    if (touch(from, to)) line.lineTo(end.x, end.y);
    else if (state.board.wrap === "none") addCurve(line, camera.pointOf(from), end);
    else line.moveTo(end.x, end.y);
  }
  return line;
}

function ring({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function diamond({ x, y }: Point, reach: number): Path2D {
  return new Path2D(`M${x - reach} ${y}l${reach} ${-reach}l${reach} ${reach}l${-reach} ${reach}Z`);
}

/** The agent under the cursor, whether by its body, its start or its goal; or else the chosen one. */
function singledOut(cursor: Cell | null): number | undefined {
  const pointed =
    cursor && (agentIn(cursor) ?? ownerOf(cursor, "starts") ?? ownerOf(cursor, "goals"));
  return pointed ?? chosenAgent();
}

export function drawFleet(context: Context, cursor: Cell | null): void {
  const { casing, ink, route } = palette();
  const radius = Math.max(agentCount() > MOST_PATHS ? 1.5 : 4, camera.scale * 0.38);
  const [width, special] = [Math.max(1, radius / 6), singledOut(cursor)];
  const label = (agent: number, { x, y }: Point, style: string): void => {
    if (radius < NUMBERED_RADIUS) return;
    context.fillStyle = style;
    context.fillText(String(agent), x, y + radius * 0.33, radius * 1.4);
  };
  context.lineCap = context.lineJoin = "round";
  context.font = `700 ${Math.round(radius * 0.95)}px ${FONT}`;
  context.textAlign = "center";

  const all = everyAgent();
  context.globalAlpha = special === undefined ? 0.4 : 0.15;
  for (const agent of all.length > MOST_PATHS ? [] : all) {
    stroke(context, wayAhead(agent), colourOf(agent), 1.5 * width);
  }
  context.globalAlpha = 1;
  if (special !== undefined) {
    const line = wayAhead(special);
    stroke(context, line, casing, 2.5 * width + 4);
    stroke(context, line, colourOf(special), 2.5 * width + 1);
  }
  for (const agent of radius < 3 ? all.filter((one) => one === special) : all) {
    const [start, goal] = [endOf(agent, "starts"), endOf(agent, "goals")].map((cell) =>
      camera.pointOf(cell),
    );
    context.globalAlpha = agent === special ? 1 : 0.45;
    stroke(context, ring(start, radius * 0.5), colourOf(agent), width);
    context.globalAlpha = 1;
    const mark = diamond(goal, radius * 1.2);
    context.fillStyle = casing;
    context.fill(mark);
    stroke(context, mark, colourOf(agent), agent === special ? 2 * width : width);
    label(agent, goal, colourOf(agent));
  }
  for (const agent of all) {
    const { point, size } = poseOf(agent);
    if (agent === state.chosen) disc(context, point, radius * size + 3, ink);
    if (radius >= 3) disc(context, point, radius * size + 1, casing);
    disc(context, point, radius * size, colourOf(agent));
    if (size > 0.7) label(agent, point, casing);
  }
  for (const agent of state.plan?.stuck.filter((one) => one < all.length) ?? []) {
    for (const place of ["starts", "goals"] as const) {
      stroke(context, ring(camera.pointOf(endOf(agent, place)), radius * 1.2 + 4), route, 3);
    }
  }
  if (state.anchor && state.tool === "agent") {
    disc(context, camera.pointOf(state.anchor), radius, colourOf(all.length));
  }
}
