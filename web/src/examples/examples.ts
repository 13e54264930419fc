// The examples that the page offers. The first is the one that it opens on.

import type { Source } from "../engine/types";
import type { Scene } from "../model/solver";
import { cave, city, hill, island, labyrinth, landscape, pacman } from "./maps";

interface Example
  extends Omit<Scene, "source">, Pick<Source, "name" | "startMark" | "legend" | "hex"> {
  title: string;
  text: () => string;
}

const rules = { moves: "8" };

export const EXAMPLES = new Map<string, Example>([
  ["cave", { title: "Cave", name: "cave.txt", text: cave, rules }],
  ["pacman", { title: "Pac-Man", name: "pacman.lay", text: pacman }],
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
  const { name, startMark, legend, hex, text, starts, goals, rules, links } = example;
  const bytes = new TextEncoder().encode(text());
  return {
    source: { name, startMark, legend, hex, bytes, example: key },
    starts,
    goals,
    rules,
    links,
  };
}
