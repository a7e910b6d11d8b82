// Work that several checks may wait for. It is cancelled once none of them wants it, and its result is kept.
import { setMaxListeners } from "node:events";
import { LRUCache } from "lru-cache";
import { Interruption } from "../evidence/repository";

interface Job<T> {
  result: Promise<T>;
  controller: AbortController;
  waiting: number;
  settled: boolean;
  failed?: boolean;
}

export class Jobs<T> {
  private readonly jobs = new LRUCache<string, Job<T>>({ max: 2000 });

  run(key: string, work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const job = this.jobs.get(key) ?? this.start(key, work);
    if (!job.settled) {
      job.waiting++;
      // The check that replaces a cancelled one asks again within the same turn of the event loop.
      const leave = (): unknown => setImmediate(() => --job.waiting === 0 && !job.settled && this.cancel(key, job));
      if (signal?.aborted) leave();
      else signal?.addEventListener("abort", leave, { once: true });
    }
    return job.result;
  }

  private start(key: string, work: (signal: AbortSignal) => Promise<T>): Job<T> {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const job: Job<T> = { result: work(controller.signal), controller, waiting: 0, settled: false };
    const settle = (error?: unknown): void => {
      job.settled = true;
      job.failed = error !== undefined;
      if (error instanceof Interruption) this.forget(key, job);
    };
    job.result.then(() => settle(), settle);
    this.jobs.set(key, job);
    return job;
  }

  private forget(key: string, job: Job<T>): void {
    if (this.jobs.peek(key) === job) this.jobs.delete(key);
  }

  private cancel(key: string, job: Job<T>): void {
    this.forget(key, job);
    job.controller.abort();
  }

  /** Drops the results that failed, so that they are tried again. */
  forgetFailures(): void {
    for (const [key, job] of [...this.jobs.entries()]) if (job.failed) this.jobs.delete(key);
  }

  clear(): void {
    this.jobs.clear();
  }
}
