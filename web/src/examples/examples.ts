// The examples that the page offers. The first is the one that it opens on.

import { DIRECT } from "../engine/trip";
import type { Source } from "../engine/types";
import type { Scene } from "../model/solver";
import { building, BUILDING } from "./building";
import { carPark, cave, city, dots, hill, island, labyrinth, landscape, pacman } from "./maps";
import { cellsWith } from "./sketching";
import { warehouse, WAREHOUSE_ROBOTS } from "./warehouse";

interface Example
  extends
    Omit<Scene, "source">,
    Pick<Source, "name" | "startMark" | "goalMark" | "legend" | "hex"> {
  title: string;
  text: () => string;
}

const rules = { moves: "8" };

export const EXAMPLES = new Map<string, Example>([
  ["cave", { title: "Cave", name: "cave.txt", text: cave, rules }],
  ["pacman", { title: "Pac-Man", name: "pacman.lay", text: pacman }],
  [
    "dots",
    {
      title: "Dots",
      name: "dots.lay",
      text: dots,
      goalMark: ".",
      trip: { ...DIRECT, visit: cellsWith(".", dots()), ending: "last" },
    },
  ],
  [
    "car",
    {
      title: "Park a car",
      name: "car-park.txt",
      text: carPark,
      rules: {
        "turn-radius": "8",
        footprint: "[[7,1.9],[7,-1.9],[-2,-1.9],[-2,1.9]]",
        "reverse-cost": "1.5",
      },
      trip: { ...DIRECT, headings: { starts: 0, goals: 270 } },
    },
  ],
  ["hill", { title: "Hill from S", name: "hill.txt", text: hill }],
  ["hill-any-a", { title: "Hill from any a", name: "hill.txt", text: hill, startMark: "a" }],
  [
    "landscape",
    {
      title: "Roads and forest",
      name: "landscape.txt",
      text: landscape,
      rules,
      starts: Int32Array.of(22, 47),
      goals: Int32Array.of(108, 30),
    },
  ],
  [
    "hexagons",
    {
      title: "Hexagons",
      name: "island.txt",
      text: island,
      hex: "odd-r",
      legend: "f=3,m=8,~=wall",
    },
  ],
  [
    "portals",
    {
      title: "Portals",
      name: "labyrinth.txt",
      text: labyrinth,
      links: Float64Array.from(
        [
          [4, 2, 11, 10, 1],
          [11, 10, 4, 2, 1],
          [15, 8, 19, 2, 3],
        ].flat(),
      ),
    },
  ],
  [
    "building",
    { title: "Three floors", name: "building.3dmap", text: building, rules, ...BUILDING },
  ],
  [
    "warehouse",
    {
      title: "Warehouse",
      name: "warehouse.txt",
      text: warehouse,
      agents: WAREHOUSE_ROBOTS,
      view: "fleet",
    },
  ],
  [
    "city",
    {
      title: "A million cells",
      name: "city.txt",
      text: city,
      rules,
      starts: Int32Array.of(127, 368),
      goals: Int32Array.of(912, 825),
    },
  ],
]);

export function exampleScene(key: string): Scene {
  const example = EXAMPLES.get(key);
  if (!example) {
    throw new Error(`there is no example '${key}'; they are ${[...EXAMPLES.keys()].join(", ")}`);
  }
  const { name, startMark, goalMark, legend, hex, text, starts, goals, trip, rules, links } =
    example;
  const bytes = new TextEncoder().encode(text());
  return {
    source: { name, startMark, goalMark, legend, hex, bytes, example: key },
    starts,
    goals,
    trip,
    rules,
    links,
    agents: example.agents,
    view: example.view,
  };
}
