// What lies over the map: the route's ends and the cursor. These are in pixels, not cells.

import { plus } from "../engine/lattice";
import type { Cell, Cells, Place, Point, Route } from "../engine/types";
import { amount, bodySize, isVehicle } from "../model/rules";
import { state } from "../model/state";
import { camera } from "./camera";
import { FONT, palette } from "./palette";
import type { Context } from "./sheet";

function cellOf(cells: Cells, at: number): Cell {
  return { x: cells[at], y: cells[at + 1] };
}

export function centre(cell: Cell): Point {
  return camera.pointOf(cell, bodySize());
}

export function pinRadius(): number {
  return Math.max(camera.width < 500 ? 9 : 12, Math.min(camera.scale * 0.46, 22));
}

/** Of several places, the pin is on the one that the route uses. */
export function pin(place: Place, route?: Route): { cell: Cell; point: Point } {
  const cells = state[place];
  const path = cells.length > 2 && route && route.path.length > 0 ? route.path : undefined;
  const cell = path ? cellOf(path, place === "starts" ? 0 : path.length - 2) : cellOf(cells, 0);
  return { cell, point: centre(cell) };
}

export function stroke(context: Context, path: Path2D, style: string, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke(path);
}

export function disc(context: Context, { x, y }: Point, radius: number, style: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = style;
  context.fill();
}

/** The squares that the body covers at each of these cells, on both sides of a wrapped edge. */
function footprint(cells: Cell[]): Path2D {
  const { wrap, width, height } = state.board;
  const side = bodySize() * camera.scale;
  const turns = (axis: string, at: number, size: number): number[] =>
    wrap.includes(axis) && at + bodySize() > size ? [at, at - size] : [at];
  const path = new Path2D();
  for (const cell of cells) {
    for (const column of turns("x", cell.x, width)) {
      for (const row of turns("y", cell.y, height)) {
        const { x, y } = centre({ x: column, y: row });
        path.rect(x - side / 2, y - side / 2, side, side);
      }
    }
  }
  return path;
}

function discAt(cell: Cell): Path2D {
  const { x, y } = centre(cell);
  const [across, down] = state.board.cellSize.map(
    (size) => (amount("radius") / size) * camera.scale,
  );
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  return path;
}

export function drawBody(context: Context, cells: Cell[], colour: string, outlined: boolean): void {
  const shape = bodySize() > 1 ? footprint(cells) : discAt(cells[0]);
  context.fillStyle = colour;
  context.globalAlpha = outlined ? 0.35 : 0.2;
  context.fill(shape);
  context.globalAlpha = 1;
  if (outlined) stroke(context, shape, colour, 2);
}

export function colourOf(place: Place): string {
  return place === "starts" ? palette().start : palette().route;
}

export function drawPlaces(context: Context, place: Place, route?: Route): void {
  const colours = palette();
  const colour = colourOf(place);
  const cells = state[place];
  // A few places must be easy to find, and hundreds must not hide the map.
  const dot = cells.length <= 40 ? pinRadius() * 0.45 : Math.max(1, camera.scale * 0.16);
  for (let at = 0; cells.length > 2 && at < cells.length; at += 2) {
    disc(context, centre(cellOf(cells, at)), dot, colour);
  }
  const { cell, point } = pin(place, route);
  if (!isVehicle() && (bodySize() > 1 || amount("radius") > 0))
    drawBody(context, [cell], colour, true);
  // The pin shrinks so that it does not hide the body.
  const side = bodySize() * camera.scale;
  const radius = bodySize() > 1 ? Math.max(6, Math.min(pinRadius(), side * 0.3)) : pinRadius();
  disc(context, { x: point.x, y: point.y + 1 }, radius + 4, "rgb(0 0 0 / 0.16)");
  disc(context, point, radius + 2.5, colours.casing);
  disc(context, point, radius, colour);
  context.fillStyle = colours.casing;
  context.font = `700 ${Math.round(radius * 1.2)}px ${FONT}`;
  context.textAlign = "center";
  context.fillText(place === "starts" ? "S" : "G", point.x, point.y + radius * 0.43);
}

/** An outline of `size` cells across, about the cell. */
export function drawOutline(context: Context, cell: Cell, size: number): void {
  const { x, y } = camera.pointOf(cell);
  const half = Math.max(3, (size * camera.scale) / 2);
  const outline = new Path2D();
  if (state.board.shoved && size === 1) {
    for (const { ends } of state.board.sides(cell)) {
      outline.lineTo(x + 2 * half * ends[0].x, y + 2 * half * ends[0].y);
    }
    outline.closePath();
  } else {
    outline.roundRect(x - half, y - half, 2 * half, 2 * half, size > 1 ? half : half / 3);
  }
  stroke(context, outline, palette().casing, 3.5);
  stroke(context, outline, palette().ink, 1.5);
}

/** The side of a cell that a fence would go on. */
export function drawSide(context: Context, cell: Cell, number: number): void {
  const { board } = state;
  const line = new Path2D();
  for (const end of board.sides(cell)[number].ends) {
    const { x, y } = camera.onScreen(plus(board.centre(cell), end));
    line.lineTo(x, y);
  }
  context.lineCap = "round";
  stroke(context, line, palette().casing, 7);
  stroke(context, line, palette().portal, 4);
}

/** A solid diamond on the cell that the search has just expanded, unlike the cursor's outline. */
export function drawLatest(context: Context, cell: Cell): void {
  const { x, y } = camera.pointOf(cell);
  const reach = Math.max(6, Math.min(camera.scale * 0.4, 14));
  const diamond = new Path2D(
    `M${x - reach} ${y} L${x} ${y - reach} L${x + reach} ${y} L${x} ${y + reach} Z`,
  );
  stroke(context, diamond, palette().casing, 3);
  context.fillStyle = palette().route;
  context.fill(diamond);
}
