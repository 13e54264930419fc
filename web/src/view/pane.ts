// One view of the map, on two canvases, so that a drag redraws only the upper one.

import { isVehicle } from "../model/rules";
import { hasSize, state } from "../model/state";
import { ends } from "../model/trip";
import { drawFences, drawSeams } from "./borders";
import { camera } from "./camera";
import { drawDots, isDotted } from "./dots";
import { Explored } from "./explored";
import { drawFacing } from "./facing";
import { drawFleet } from "./fleet";
import { drawFloorLabels, floorsUp } from "./floors";
import { Flow } from "./flow";
import type { Ground } from "./ground";
import { drawLatest, drawOutline, drawPlaces, drawSide } from "./marks";
import { css, palette } from "./palette";
import { drawOneWayCells, drawPortals } from "./passages";
import { drawRoute } from "./route";
import { contextOf, type Context } from "./sheet";
import { drawVisits } from "./visits";

function prepare(canvas: HTMLCanvasElement): Context {
  const width = Math.round(camera.width * devicePixelRatio);
  const height = Math.round(camera.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export class Pane {
  private explored?: Explored;
  private flow?: Flow;

  constructor(
    readonly index: number,
    readonly lower: HTMLCanvasElement,
    readonly upper: HTMLCanvasElement,
  ) {}

  /** For another map, or other colours. */
  forget(): void {
    this.explored = this.flow = undefined;
  }

  drawMap(ground: Ground): void {
    const { board, field, step } = state;
    const context = prepare(this.lower);
    context.fillStyle = css(palette().backdrop);
    context.fillRect(0, 0, camera.width, camera.height);
    context.save();
    context.translate(camera.origin.x, camera.origin.y);
    context.scale(camera.scale, camera.scale);
    ground.drawFloor(context);

    const trace = state.traces.at(this.index);
    const shown = Math.min(step, trace?.expansions.length ?? 0);
    const dotted = trace && isDotted(trace, board);
    // A search that has ended would hide the thin lines of a vehicle's footprints.
    const faded = isVehicle() && step === Infinity;
    const drawCover = (): void => {
      context.globalAlpha = faded ? 0.25 : 1;
      if (trace && !dotted) (this.explored ??= new Explored(board)).draw(context, trace, shown);
      context.globalAlpha = 1;
      if (field) (this.flow ??= new Flow(board)).drawCosts(context, field);
    };
    drawCover();
    ground.drawWalls(context, drawCover);
    drawFences(context);
    drawSeams(context);
    drawOneWayCells(context);
    if (dotted) drawDots(context, trace, shown, board);
    if (field) this.flow?.drawArrows(context, field);
    context.restore();
    drawFloorLabels(context);
    drawPortals(context, board.links.all);
  }

  drawMarks(withCursor = true): void {
    const { anchor, board, cursor, oneWay, step, tool } = state;
    const context = prepare(this.upper);
    if (state.starts.length === 0) return;
    const route = state.routes.at(this.index);
    const expansions = state.traces.at(this.index)?.expansions;
    const searching = expansions !== undefined && step < expansions.length;
    if (cursor && withCursor) {
      const stairs = board.links
        .touching(cursor)
        .filter(({ from, to }) => floorsUp(from, to) !== 0);
      drawPortals(context, stairs, true);
    }
    if (state.view === "fleet") drawFleet(context, withCursor ? cursor : null);
    if (route && !searching) drawRoute(context, route);
    if (cursor && withCursor) {
      drawOutline(context, cursor, hasSize(tool) ? state.brushSize : 1);
      if (tool === "fence") drawSide(context, cursor, state.side);
    }
    if (anchor && withCursor && tool === "portal")
      drawPortals(context, [{ from: anchor, to: cursor ?? anchor, oneWay }], true);
    if (searching && step > 0 && !state.playing) {
      drawLatest(context, board.cell(expansions[step - 1]));
    }
    for (const place of ends()) drawFacing(context, place, route);
    drawVisits(context, route);
    for (const place of ends()) drawPlaces(context, place, route);
  }
}
