// What both entries export.

export type { Budget } from "./budget.js";
export type { Area, Box, Cell, CellLike, Places, Point, Size } from "./cell.js";
export { type ErrorCode, WayfieldError } from "./error.js";
export { Field, type FieldBase, LiveField } from "./field.js";
export type { FleetLimits, FleetOptions, FleetPlan } from "./fleet-plan.js";
export { Fleet } from "./fleet.js";
export type { Rules } from "./generated/rules.js";
export { Grid, type LayerArrays } from "./grid.js";
export { type Handle, openHandles } from "./handle.js";
export { Index } from "./indexes.js";
export type { Fence, GridSource, Hex, Layer, Layers, Link, OneWay, Wrap } from "./layers.js";
export { Pathfinder, route } from "./pathfinder.js";
export { Planner, type RequestOptions, type RouteRequest } from "./planner.js";
export type { FieldOptions, RouteOptions, SearchOptions, Step } from "./query.js";
export { type AtGoal, Reservations } from "./reservations.js";
export type { Pose, Route, Status, WrittenPath } from "./route.js";
export { Search, type SlicedOptions } from "./search.js";
