// The module that binding/ compiles to.
declare module "wayfield-wasm" {
  type Cells = import("./types").Cells;

  export interface NativeQuery {
    starts: Cells;
    goals: Cells;
    algorithm: number;
    smooth: boolean;
    headings: import("./types").Headings;
    visit: Cells;
    roundTrip: boolean;
  }

  export interface NativeSession {
    open(
      content: Uint8Array,
      name: string,
      options: Record<string, string | string[]>,
    ): import("./types").Reading | Error;
    pixels(content: Uint8Array, name: string): import("./types").Pixels | undefined | Error;
    edit(edit: import("./types").Edit): undefined | Error;
    setRules(rules: import("./types").Rules): undefined | Error;
    agent(): import("./types").Agent | Error;
    check(query: NativeQuery): undefined | Error;
    begin(query: NativeQuery, watched: boolean): undefined | Error;
    advance(expansions: number): import("./types").Route | undefined | Error;
    route(query: NativeQuery): import("./types").Route | Error;
    whyNoRoute(query: NativeQuery, status: string): string | Error;
    fieldTo(query: NativeQuery): import("./types").Field | Error;
    plan(round: import("./fleet").Round): import("./fleet").Plan | Error;
    planFile(plan: import("./fleet").Plan, name: string): string | Error;
    readAgents(content: Uint8Array, name: string): import("./fleet").ErrandResult | Error;
    scatter(count: number, seed: number): import("./fleet").ErrandResult | Error;
    delete(): void;
  }

  export default function load(helpers: { readXml: typeof import("./xml").readXml }): Promise<{
    Session: new () => NativeSession;
    ruleTable(): import("./types").RuleInfo[];
  }>;
}
