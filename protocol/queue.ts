/** Runs a task once all that were given before it have ended, and gives its result. */
export type SerialQueue = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** For tasks that would interleave at their awaits. `prepare` runs before the first of them. */
export function serialQueue(prepare = async (): Promise<unknown> => undefined): SerialQueue {
  let last: Promise<unknown> | undefined;
  return (task) => {
    const result = (last ?? prepare()).then(task);
    last = result.catch(() => undefined);
    return result;
  };
}
