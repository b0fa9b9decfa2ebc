// Calls from the Worker, or from one Durable Object, to another object.
//
// During a deploy a new Worker may call an old object, so the names of methods, their arguments and
// the fields of their replies never change. They may only gain fields.

import { Refused, type RefusalInfo } from './refused';

/** What a match's object answers. A thrown `Refused` would lose its fields between objects. */
export type Reply<Value> = { value: Value } | { grounds: RefusalInfo };

/**
 * Replaces the runtime's stub types, which reject any value typed `unknown`, as a game's data is.
 */
export type Stub<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (
        ...args: Args
      ) => Promise<Result extends Promise<Reply<infer Value>> ? Value : Awaited<Result>>
    : never;
};

/** The longest wait before each further try of a call. */
const RETRY_DELAYS_MS = [100, 400];

function isRetryable(error: unknown): boolean {
  const { retryable, overloaded } = Object(error) as { retryable?: boolean; overloaded?: boolean };
  return retryable === true && overloaded !== true;
}

async function withRetries<Result>(call: () => Promise<Result>): Promise<Result> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await call();
    } catch (error) {
      if (!isRetryable(error)) throw error;
    }
    await scheduler.wait(delayMs * (0.5 + Math.random() / 2));
  }
  return call();
}

type Methods = Record<PropertyKey, (...args: unknown[]) => Promise<unknown>>;

/**
 * A stub that tries a call again if the runtime says that it may work then, as during a deploy. The
 * first try may have been carried out, so every method of an object must be safe to repeat. Each
 * answer goes through `read`.
 */
export function stubOf<Target>(
  namespace: DurableObjectNamespace,
  name: string,
  read?: (answer: unknown) => unknown,
): Stub<Target> {
  // A stub that has failed stays broken, so each try takes a new one.
  const call = (method: PropertyKey, ...args: unknown[]) =>
    withRetries(() => (namespace.getByName(name) as unknown as Methods)[method](...args)).then(
      read,
    );
  // It has no `then`, so that an async function can return it.
  const get = (_: object, method: PropertyKey) =>
    method === 'then' ? undefined : call.bind(null, method);
  return new Proxy({}, { get }) as Stub<Target>;
}

/** Reads a match's answer: the response of its `fetch`, or a `Reply`, whose refusal is thrown. */
export function unwrap(answer: unknown): unknown {
  if (answer instanceof Response) return answer;
  const reply = answer as Reply<unknown>;
  if ('value' in reply) return reply.value;
  const { code, message, ...more } = reply.grounds;
  throw new Refused(code, message, more);
}

/** How long a report may take. A request that waits for its report is then answered anyway. */
const TIMEOUT_MS = 2000;

/** Rejects, naming `callee`, if a call takes too long. The call itself goes on. */
export async function withTimeout<Value>(
  call: Value | Promise<Value>,
  callee: string,
  ms = TIMEOUT_MS,
): Promise<Value> {
  const answered = new AbortController();
  const timeout = scheduler.wait(ms, { signal: answered.signal }).then(() => {
    throw new Error(`${callee} did not answer`);
  });
  // A timer left pending would keep the object from hibernating.
  return Promise.race([call, timeout]).finally(() => answered.abort());
}
