// The examples that the page offers. The first is the one that it opens on.

import type { Source } from "../engine/types";
import type { Scene } from "../model/solver";
import { cave, city, hill, landscape, pacman } from "./maps";

interface Example extends Omit<Scene, "source">, Pick<Source, "name" | "startMark"> {
  title: string;
  text: () => string;
}

const rules = { moves: 8 };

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
  const { name, startMark, text, starts, goals, rules } = example;
  const source = { name, startMark, bytes: new TextEncoder().encode(text()), example: key };
  return { source, starts, goals, rules };
}
