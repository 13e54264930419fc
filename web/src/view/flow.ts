// A field: each cell's cost to the goal in bands of colour, and arrows for its next step.

import { plus } from "../engine/lattice";
import type { Cell, Field } from "../engine/types";
import type { Board } from "../model/board";
import { camera } from "./camera";
import { addTriangle, floorsUp } from "./floors";
import { palette, ramp } from "./palette";
import { addHead, toward } from "./passages";
import { Sheet, type Context } from "./sheet";

const BANDS = 24;
const ARROW_SPACING = 19;

export class Flow {
  private readonly sheet: Sheet;
  private field?: Field;
  /** Where each cell whose way on is a link leads to. */
  private exits = new Map<number, Cell>();

  constructor(private readonly board: Board) {
    this.sheet = new Sheet(board);
  }

  drawCosts(context: Context, field: Field): void {
    if (field !== this.field) {
      this.field = field;
      const colour = ramp(palette().field);
      const { costs, maxCost, links } = field;
      this.exits = new Map();
      for (let at = 0; at < links.length; at += 4) {
        const [x, y, toX, toY] = links.subarray(at);
        this.exits.set(this.board.index({ x, y }), { x: toX, y: toY });
      }
      for (let index = 0; index < costs.length; index++) {
        const band = Math.floor((costs[index] / (maxCost || 1)) * BANDS);
        this.sheet.set(index, colour(band / BANDS), costs[index] === Infinity ? 0 : 255);
      }
    }
    this.sheet.draw(context);
  }

  drawArrows(context: Context, field: Field): void {
    const { board } = this;
    const { costs, directions, maxCost, steps, headings, leaps } = field;
    const stride = camera.scale >= 11 ? 1 : Math.ceil(ARROW_SPACING / camera.scale);
    const half = Math.min(0.27 * stride, 11 / camera.scale);
    const [onLight, onDark] = [new Path2D(), new Path2D()];
    camera.eachCell((x, y) => {
      const cell = { x, y };
      const index = board.index(cell);
      const at = 2 * directions[index];
      const stepped = at > 0 && at < steps.length;
      // The step is not wrapped, so an arrow at a wrapped edge points off the map.
      const next = stepped ? plus(cell, { x: steps[at], y: steps[at + 1] }) : this.exits.get(index);
      if (!next) return;
      const centre = board.centre(cell);
      const path = costs[index] < 0.5 * maxCost ? onLight : onDark;
      const up = floorsUp(cell, next);
      if (up !== 0) return addTriangle(path, centre, half * 0.8, up);
      const heading = headings?.[index] ?? NaN;
      const reach = Number.isNaN(heading)
        ? toward(centre, board.centre(next), half)
        : { x: half * Math.cos(heading), y: half * Math.sin(heading) };
      const [tail, tip] = [plus(centre, reach, -1), plus(centre, reach)];
      path.moveTo(tail.x, tail.y);
      path.lineTo(tip.x, tip.y);
      // A leap or a link has two heads.
      const barb = plus(reach, reach, -0.25);
      addHead(path, tip, barb);
      if (leaps[directions[index]] || !stepped) addHead(path, plus(tip, barb, -1), barb);
    }, stride);
    context.lineWidth = (camera.scale > 24 ? 1.6 : 1.1) / camera.scale;
    context.lineCap = context.lineJoin = "round";
    context.strokeStyle = "rgb(10 30 30 / 0.6)";
    context.stroke(onLight);
    context.strokeStyle = "rgb(255 255 255 / 0.7)";
    context.stroke(onDark);
  }
}
