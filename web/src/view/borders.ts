// What lies on the sides of cells: the lines of a grid of hexagons, cliffs, fences and wrapped edges.

import { plus, type Side } from "../engine/lattice";
import type { Cell, Point } from "../engine/types";
import { amount } from "../model/rules";
import { state } from "../model/state";
import { camera, DETAILED } from "./camera";
import { css, palette } from "./palette";
import type { Context } from "./sheet";

/** More barred steps than this are drawn only from near, where few are in view. */
const MANY_FENCES = 60_000;

/** Visits the sides in view of the cells that `chosen` marks, or else of all. */
function eachSide(
  visit: (cell: Cell, side: Side, number: number) => void,
  chosen?: Uint8Array,
): void {
  const { board } = state;
  camera.eachCell((x, y) => {
    if (chosen?.[y * board.width + x] === 0) return;
    const cell = { x, y };
    board.sides(cell).forEach((side, number) => visit(cell, side, number));
  });
}

/** Of the two cells that share a side, one has it toward the east or the south. */
function leads({ outward }: Side): boolean {
  return outward.x + outward.y > 0;
}

/**
 * Lines of one width. Between squares they are rectangles of whole pixels, since a browser draws a
 * stroke of one pixel faintly.
 */
class Lines {
  private readonly path = new Path2D();
  private readonly width: number;
  private readonly snap = (point: Point): Point => point;

  constructor(
    private readonly context: Context,
    width: number,
  ) {
    const { a: scale, e: left, f: top } = context.getTransform();
    const pixels = Math.max(1, Math.round(width * scale));
    const snap = (at: number, origin: number): number =>
      (Math.round(at * scale + origin - pixels / 2) + pixels / 2 - origin) / scale;
    this.width = pixels / scale;
    if (!state.board.shoved) this.snap = ({ x, y }) => ({ x: snap(x, left), y: snap(y, top) });
  }

  add(cell: Cell, { ends }: Side): void {
    const centre = state.board.centre(cell);
    const [from, to] = ends.map((end) => this.snap(plus(centre, end)));
    const { path, width } = this;
    if (state.board.shoved) {
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    } else {
      const [left, top] = [Math.min(from.x, to.x) - width / 2, Math.min(from.y, to.y) - width / 2];
      path.rect(left, top, Math.abs(to.x - from.x) + width, Math.abs(to.y - from.y) + width);
    }
  }

  draw(colour: string, lineCap: CanvasLineCap = "round"): void {
    const { context, path, width: lineWidth } = this;
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth, lineCap });
    if (state.board.shoved) context.stroke(path);
    else context.fill(path);
  }
}

export function drawHexagonLines(context: Context): void {
  const lines = new Lines(context, 1 / camera.scale);
  eachSide((cell, side) => leads(side) && lines.add(cell, side));
  lines.draw(palette().lines, "butt");
}

/** A small map shows its cliffs from afar too, as a phone has it. A large one has too many. */
export function showsCliffs(): boolean {
  const { board } = state;
  const near = camera.scale >= (board.large ? DETAILED : 2);
  return near && board.heights !== null && amount("max-climb") < Infinity;
}

/** The borders that are too steep to climb. */
export function drawCliffs(context: Context): void {
  const { board } = state;
  const { heights } = board;
  if (!heights || !showsCliffs()) return;
  const most = (amount("max-climb") / amount("z-scale")) * (1 + 1e-6);
  const lines = new Lines(
    context,
    Math.max((camera.scale < DETAILED ? 1 : 2) / camera.scale, 0.12),
  );
  eachSide((cell, side) => {
    const beyond = leads(side) && board.after(cell, side.step);
    if (!beyond) return;
    const rise = heights[board.index(cell)] - heights[board.index(beyond)];
    if (Math.abs(rise) > most) lines.add(cell, side);
  });
  lines.draw(palette().cliff);
}

export function showsFences(): boolean {
  const { count } = state.board.fences;
  return count > 0 && (count <= MANY_FENCES || camera.scale >= 5);
}

/** A one-way fence has another colour, and an arrowhead that points the way across it. */
export function drawFences(context: Context): void {
  const { board } = state;
  const { bars } = board.fences;
  if (!bars || !showsFences()) return;
  const width = Math.max(1 / camera.scale, Math.min(0.14, 7 / camera.scale));
  const [whole, oneWay] = [new Lines(context, width), new Lines(context, width * 0.7)];
  // A field runs from light to dark, so no one colour would show on all of it.
  const cased = state.field !== null && camera.scale >= DETAILED;
  const casing = new Lines(context, width + 2 / camera.scale);
  const heads = new Path2D();
  eachSide((cell, side, number) => {
    if (!(bars[board.index(cell)] & (1 << number))) return;
    const both = board.fences.barsBothWays(cell, number);
    (both ? whole : oneWay).add(cell, side);
    if (cased) casing.add(cell, side);
    if (both) return;
    const middle = plus(board.centre(cell), side.outward, 0.5);
    const across = { x: -side.outward.y, y: side.outward.x };
    const [a, tip, b] = [
      plus(middle, across, 0.17),
      plus(middle, side.outward, -0.24),
      plus(middle, across, -0.17),
    ];
    heads.moveTo(a.x, a.y);
    for (const { x, y } of [tip, b]) heads.lineTo(x, y);
  }, bars);
  casing.draw(palette().casing);
  oneWay.draw(palette().oneWay);
  context.fillStyle = palette().oneWay;
  context.fill(heads);
  whole.draw(css(palette().fence));
}

/** A dashed line just outside each edge that wraps, and clear of a fence on that edge. */
export function drawSeams(context: Context): void {
  const { wrap, extent } = state.board;
  const pixel = 1 / camera.scale;
  const path = new Path2D();
  for (const [axis, other] of [
    ["x", "y"],
    ["y", "x"],
  ] as const) {
    for (const at of wrap.includes(axis) ? [-6 * pixel, extent[axis] + 6 * pixel] : []) {
      const [from, to] = [0, extent[other]].map((end) => ({
        x: 0,
        y: 0,
        [axis]: at,
        [other]: end,
      }));
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    }
  }
  Object.assign(context, { strokeStyle: palette().portal, lineWidth: 2 * pixel, lineCap: "butt" });
  context.setLineDash([6 * pixel, 5 * pixel]);
  context.stroke(path);
  context.setLineDash([]);
}
