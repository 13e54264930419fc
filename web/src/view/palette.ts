// The map's colours. They differ in lightness as well as hue, for colour-blind readers.

import { state } from "../model/state";

/** 0xRRGGBB. */
export type Colour = number;

export const FONT = "Inter, system-ui, sans-serif";

const LIGHT = {
  backdrop: 0xeceef3,
  floor: 0xffffff,
  wall: 0x2d3450,
  lines: "rgb(45 52 80 / 0.08)",
  ink: "#1b2033",
  casing: "#ffffff",
  route: "#e5234d",
  reverse: "#1746c9",
  start: "#0b8a6d",
  cliff: "#4a3526",
  fence: 0x2d3450,
  oneWay: "#c2540a",
  portal: "#9333d6",
  agents: [
    "#1f6fd0",
    "#de2d26",
    "#1a8f4c",
    "#c96f00",
    "#8e44c4",
    "#0b8a9e",
    "#d6368f",
    "#74800b",
    "#8c5a32",
    "#4a4f9e",
  ],
  dot: 0x4560e6,
  frontier: 0xffb01f,
  expanded: [0xa5e3f5, 0x7db4f7, 0x8f8af0],
  costs: [0xffffff, 0xe6f2c4, 0xb4da93, 0x6db474, 0x2a7350],
  cheap: [0xffffff, 0xe9d3f0, 0xb47fcb],
  /** For heights under costs, which have the colours. */
  relief: [0xffffff, 0xd8d2c8, 0x9d9488],
  heights: [0x9fd3a2, 0xe9efb9, 0xf2d392, 0xdba273, 0xdcc3b8, 0xffffff],
  // Viridis, by Stéfan van der Walt and Nathaniel Smith (CC0), from near to far.
  field: [0xfde725, 0xa0da39, 0x4ac16d, 0x1fa187, 0x277f8e, 0x365c8d, 0x46327e],
};

const DARK: typeof LIGHT = {
  ...LIGHT,
  backdrop: 0x0d1019,
  floor: 0x151927,
  wall: 0x3d4663,
  lines: "rgb(255 255 255 / 0.05)",
  ink: "#f1f3f9",
  casing: "#12151f",
  route: "#ff6b88",
  reverse: "#c4dcff",
  start: "#35d6a6",
  cliff: "#0d1019",
  fence: 0xd5daea,
  oneWay: "#ffa05c",
  portal: "#d79bff",
  agents: [
    "#6cb0ff",
    "#ff7a70",
    "#4fd08a",
    "#ffb04a",
    "#c997f5",
    "#45cfe3",
    "#ff86c6",
    "#c2d14a",
    "#d6a378",
    "#a3a8f0",
  ],
  dot: 0x9cc2ff,
  frontier: 0xffc24b,
  expanded: [0x22b5d1, 0x3f86f5, 0x8a6ff7],
  costs: [0x181d2c, 0x1d3a33, 0x265c3f, 0x3f8549, 0x7fb85c],
  cheap: [0x181d2c, 0x4a2d5e, 0x8a4fa8],
  relief: [0x181d2c, 0x45464f, 0x85817c],
  heights: [0x1b3a33, 0x3d5637, 0x75683e, 0x94735a, 0xa89890, 0xdcdce0],
};

export function palette(): typeof LIGHT {
  return state.dark ? DARK : LIGHT;
}

export function css(colour: Colour): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

export function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (shift: number): number => {
    const [a, b] = [(from >> shift) & 255, (to >> shift) & 255];
    return Math.round(a + (b - a) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** A colour for each share from 0 to 1, blended through the stops. */
export function ramp(stops: Colour[]): (share: number) => Colour {
  const table = Int32Array.from({ length: 256 }, (_, i) => {
    const position = (i / 255) * (stops.length - 1);
    const below = Math.min(Math.floor(position), stops.length - 2);
    return mix(stops[below], stops[below + 1], position - below);
  });
  return (share) => table[Math.max(0, Math.min(255, (share * 255) | 0))];
}
