// Carries requests to the worker, and its replies back. A worker hears nothing during a long call,
// such as for a field. If it is still at one that is out of date, the page restarts it.

import type { Reply, Request } from "../engine/types";
import { fail } from "./state";

/** A new worker must read the map again, so a call that ends this soon is waited for. */
const PATIENCE_MS = 500;

export class Courier {
  private worker = this.start();
  /** The job whose answers are still wanted. */
  private wanted?: number;
  /** The job whose call has outlasted the patience. */
  private overdue?: number;
  private timer?: ReturnType<typeof setTimeout>;

  /** `resume` must tell a new worker all that it needs. */
  constructor(
    private readonly receive: (reply: Reply) => void,
    private readonly resume: () => void,
  ) {}

  send(request: Request): void {
    if (request.kind === "solve" || request.kind === "open")
      this.wanted = request.kind === "solve" ? request.job.id : undefined;
    this.worker.postMessage(request);
    this.replaceIfStuck();
  }

  private start(): Worker {
    const worker = new Worker(new URL("../engine/worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      clearTimeout(this.timer);
      this.overdue = undefined;
      if (data.kind !== "long call") return this.receive(data);
      this.timer = setTimeout(() => {
        this.overdue = data.id;
        this.replaceIfStuck();
      }, PATIENCE_MS);
    };
    worker.onerror = () => {
      fail("The engine could not start. It needs a browser with WebAssembly exceptions.");
    };
    return worker;
  }

  private replaceIfStuck(): void {
    if (this.overdue === undefined || this.overdue === this.wanted) return;
    this.overdue = undefined;
    this.worker.terminate();
    this.worker = this.start();
    this.resume();
  }
}
