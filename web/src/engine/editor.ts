// Passes the page's strokes on to a grid.

import type { Grid } from "wayfield/full";
import { cellOn } from "./places";
import { ONE_WAYS, PATCH_STRIDE, ROW_STRIDE } from "./types";
import type { Edit, Paint, Patch, Reading, Rows } from "./types";

/** A class past the legend's end costs 1. */
const UNPRICED = 65535;

export class Editor {
  /** As the file has them. A cell is one-way only while its cost is 1. */
  private readonly oneWay: Uint8Array | null;
  private readonly hasClasses: boolean;
  // While the grid lacks a layer, there is no need to ask it for a cell's value.
  private hasCosts: boolean;
  private hasHeights: boolean;

  constructor(
    private readonly grid: Grid,
    { costs, heights, oneWay }: Reading,
  ) {
    this.oneWay = oneWay;
    this.hasCosts = costs !== null;
    this.hasHeights = heights !== null;
    this.hasClasses = this.hasCosts && grid.layer("classes").length > 0;
  }

  apply({ cells, fences, links }: Edit): void {
    this.setCells(cells);
    this.setFences(fences);
    if (links) this.replaceLinks(links);
  }

  /** Only what differs is set, so that a wall adds no layer of costs or heights. */
  private setCells(patch: Patch): void {
    const { grid, oneWay } = this;
    for (let at = 0; at < patch.length; at += PATCH_STRIDE) {
      const [x, y, wall] = [patch[at], patch[at + 1], patch[at + 2] !== 0];
      const [cost, height] = [patch[at + 3], patch[at + 4]];
      const cell = cellOn(grid, x, y);
      if (height !== (this.hasHeights ? grid.heightAt(cell) : 0)) {
        grid.setHeight(cell, height);
        this.hasHeights = true;
      }
      grid.setBlocked(cell, wall);
      if (wall) continue;
      if (cost !== (this.hasCosts ? grid.costAt(cell) : 1)) {
        if (this.hasClasses) grid.setClass(cell, UNPRICED);
        grid.setCost(cell, cost);
        this.hasCosts = true;
      }
      if (oneWay) grid.setOneWay(cell, cost === 1 ? ONE_WAYS[oneWay[y * grid.width + x]] : "none");
    }
  }

  private setFences(patch: Paint): void {
    const { grid } = this;
    for (let at = 0; at < patch.length; at += PATCH_STRIDE) {
      const [x, y, toX, toY, barred] = patch.subarray(at);
      const fence = { from: cellOn(grid, x, y), to: cellOn(grid, toX, toY), oneWay: true };
      if (barred) grid.addFence(fence);
      else grid.removeFence(fence);
    }
  }

  private replaceLinks(rows: Rows): void {
    const { grid } = this;
    const [count, had] = [rows.length / ROW_STRIDE, grid.links().length];
    for (let number = 0; number < count; number++) {
      const [x, y, toX, toY, cost, oneWay] = rows.subarray(number * ROW_STRIDE);
      const link = { from: cellOn(grid, x, y), to: cellOn(grid, toX, toY), cost, oneWay: !!oneWay };
      if (number < had) grid.setLink(number, link);
      else grid.addLink(link);
    }
    for (let number = count; number < had; number++) grid.removeLink(number);
  }
}
