// What lies over the map: the route, its ends and the cursor. These are in pixels, not cells.

import type { Cell, Cells, Place, Route } from "../engine/types";
import { state } from "../model/state";
import { camera, type Point } from "./camera";
import { FONT, palette } from "./palette";
import type { Context } from "./sheet";

function cellOf(cells: Cells, at: number): Cell {
  return { x: cells[at], y: cells[at + 1] };
}

function centre(cell: Cell): Point {
  return camera.pointOf(cell, state.rules.agentSize);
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

function trail(cells: Cells): Path2D {
  const path = new Path2D();
  for (let at = 0; at < cells.length; at += 2) {
    const straight = (axis: number): boolean =>
      2 * cells[at + axis] === cells[at + axis - 2] + cells[at + axis + 2];
    if (straight(0) && straight(1)) continue;
    const { x, y } = centre(cellOf(cells, at));
    path.lineTo(x, y);
  }
  return path;
}

function stroke(context: Context, path: Path2D, style: string, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke(path);
}

function disc(context: Context, { x, y }: Point, radius: number, style: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = style;
  context.fill();
}

/** The squares that the body covers at each of these cells. */
function footprint(cells: Cell[]): Path2D {
  const side = state.rules.agentSize * camera.scale;
  const path = new Path2D();
  for (const { x, y } of cells.map(centre)) path.rect(x - side / 2, y - side / 2, side, side);
  return path;
}

function drawBody(context: Context, cells: Cell[], colour: string, outlined: boolean): void {
  if (state.rules.agentSize === 1) return;
  const squares = footprint(cells);
  context.fillStyle = colour;
  context.globalAlpha = outlined ? 0.35 : 0.2;
  context.fill(squares);
  context.globalAlpha = 1;
  if (outlined) stroke(context, squares, colour, 2);
}

export function drawRoute(context: Context, { path, waypoints }: Route): void {
  const colours = palette();
  const width = Math.max(3, Math.min(camera.scale * 0.28, 8));
  const smooth = waypoints.length > 0;
  const line = trail(smooth ? waypoints : path);
  context.lineCap = context.lineJoin = "round";
  const cells = Array.from({ length: path.length / 2 }, (_, step) => cellOf(path, 2 * step));
  drawBody(context, cells, colours.route, false);
  context.globalAlpha = 0.55;
  if (smooth) stroke(context, trail(path), colours.ink, 1.2);
  context.globalAlpha = 1;
  stroke(context, line, colours.casing, width + 3.5);
  stroke(context, line, colours.route, width);
  for (let at = 0; at < waypoints.length; at += 2) {
    disc(context, centre(cellOf(waypoints, at)), width * 0.6 + 2.5, colours.route);
    disc(context, centre(cellOf(waypoints, at)), width * 0.6, colours.casing);
  }
}

export function drawPlaces(context: Context, place: Place, route?: Route): void {
  const colours = palette();
  const colour = place === "starts" ? colours.start : colours.route;
  const cells = state[place];
  // A few places must be easy to find, and hundreds must not hide the map.
  const dot = cells.length <= 40 ? pinRadius() * 0.45 : Math.max(1, camera.scale * 0.16);
  for (let at = 0; cells.length > 2 && at < cells.length; at += 2) {
    disc(context, centre(cellOf(cells, at)), dot, colour);
  }
  const { cell, point } = pin(place, route);
  drawBody(context, [cell], colour, true);
  // The pin shrinks so that it does not hide the body.
  const side = state.rules.agentSize * camera.scale;
  const radius =
    state.rules.agentSize > 1 ? Math.max(6, Math.min(pinRadius(), side * 0.3)) : pinRadius();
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
  outline.roundRect(x - half, y - half, 2 * half, 2 * half, size > 1 ? half : half / 3);
  stroke(context, outline, palette().casing, 3.5);
  stroke(context, outline, palette().ink, 1.5);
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
