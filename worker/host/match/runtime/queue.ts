/**
 * Runs tasks one after another. A Durable Object handles other events while it awaits a call to
 * another object, so tasks that make such calls would otherwise interleave.
 */
export class TaskQueue {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
