// One view of the map, on two canvases, so that a drag redraws only the upper one.

import { state } from "../model/state";
import { camera } from "./camera";
import { drawDots, isDotted } from "./dots";
import { Explored } from "./explored";
import { Flow } from "./flow";
import type { Ground } from "./ground";
import { drawLatest, drawOutline, drawPlaces, drawRoute } from "./marks";
import { css, palette } from "./palette";
import { contextOf, type Context } from "./sheet";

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
    context.translate(camera.origin.x, camera.origin.y);
    context.scale(camera.scale, camera.scale);
    ground.drawFloor(context);

    const trace = state.traces.at(this.index);
    const shown = Math.min(step, trace?.expansions.length ?? 0);
    const dotted = trace && isDotted(trace, board);
    const drawCover = (): void => {
      if (trace && !dotted) (this.explored ??= new Explored(board)).draw(context, trace, shown);
      if (field) (this.flow ??= new Flow(board)).drawCosts(context, field);
    };
    drawCover();
    ground.drawWalls(context, drawCover);
    if (dotted) drawDots(context, trace, shown, board);
    if (field) this.flow?.drawArrows(context, field);
  }

  drawMarks(withCursor = true): void {
    const { board, cursor, step, tool } = state;
    const context = prepare(this.upper);
    if (state.starts.length === 0) return;
    const route = state.routes.at(this.index);
    const expansions = state.traces.at(this.index)?.expansions;
    const searching = expansions !== undefined && step < expansions.length;
    if (route && !searching) drawRoute(context, route);
    if (cursor && withCursor) drawOutline(context, cursor, tool === "pan" ? 1 : state.brushSize);
    if (searching && step > 0 && !state.playing) {
      const latest = expansions[step - 1];
      drawLatest(context, { x: latest % board.width, y: Math.floor(latest / board.width) });
    }
    drawPlaces(context, "starts", route);
    drawPlaces(context, "goals", route);
  }
}
