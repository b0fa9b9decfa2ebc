// Calls from the Worker, or from one Durable Object, to another object.
//
// During a deploy a new Worker may call an old object, so the names of methods, their arguments and
// the fields of their replies never change. They may only gain fields.

import { Refused, type RefusalInfo } from './refused';

/**
 * Replaces the runtime's stub types, which reject any value typed `unknown`, as a game's data is.
 */
export type Stub<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** A call's result or its refusal. A thrown error would lose its fields between objects. */
export type Reply<Value> = { value: Value } | { grounds: RefusalInfo };

/** The reply's value. Throws `Refused` if the reply is a refusal. */
export async function unwrap<Value>(pending: Promise<Reply<Value>>): Promise<Value> {
  const reply = await pending;
  if ('value' in reply) return reply.value;
  const { code, message, ...more } = reply.grounds;
  throw new Refused(code, message, more);
}

/** How long a report may take. A request that waits for its report is then answered anyway. */
const TIMEOUT_MS = 2000;

/** Rejects, naming `callee`, if a call takes too long. The call itself goes on. */
export async function withTimeout(call: Promise<void>, callee: string): Promise<void> {
  const answered = new AbortController();
  const timeout = scheduler.wait(TIMEOUT_MS, { signal: answered.signal }).then(() => {
    throw new Error(`${callee} did not answer`);
  });
  // A timer left pending would keep the object from hibernating.
  await Promise.race([call, timeout]).finally(() => answered.abort());
}
