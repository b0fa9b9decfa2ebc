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

/** An object whose every method is `call`. It has no `then`, so an async function can return it. */
function proxyFor<Target>(call: (method: PropertyKey, args: unknown[]) => unknown): Stub<Target> {
  const get = (_: object, method: PropertyKey) =>
    method === 'then' ? undefined : (...args: unknown[]) => call(method, args);
  return new Proxy({}, { get }) as Stub<Target>;
}

/**
 * A stub that tries a call again if the runtime says that it may work then, as during a deploy. The
 * first try may have been carried out, so every method of an object must be safe to repeat.
 */
export function stubOf<Target>(namespace: DurableObjectNamespace, name: string): Stub<Target> {
  return proxyFor((method, args) =>
    // A stub that has failed stays broken, so each try takes a new one.
    withRetries(() => (namespace.getByName(name) as unknown as Methods)[method](...args)),
  );
}

/**
 * A call's result, or its refusal as `grounds`: a thrown error would lose its fields between objects.
 * Only this file reads or writes the two fields.
 */
export type Reply<Value> = { value: Value } | { grounds: RefusalInfo };

/** Runs the task of a call, and turns any error into a refusal. */
export async function replyWith<Value>(
  task: () => Value | Promise<Value>,
  refusalOf: (error: unknown) => RefusalInfo,
): Promise<Reply<Value>> {
  try {
    return { value: await task() };
  } catch (error) {
    return { grounds: refusalOf(error) };
  }
}

/** The reply's value. Throws `Refused` if the reply is a refusal. */
export async function unwrap<Value>(pending: Promise<Reply<Value>>): Promise<Value> {
  const reply = await pending;
  if ('value' in reply) return reply.value;
  const { code, message, ...more } = reply.grounds;
  throw new Refused(code, message, more);
}

/** For a stub whose methods all give a `Reply`: the same methods, each with its reply unwrapped. */
export function unwrapped<Target>(stub: object): Stub<Target> {
  return proxyFor((method, args) =>
    unwrap((stub as Methods)[method](...args) as Promise<Reply<unknown>>),
  );
}

/** How long a report may take. A request that waits for its report is then answered anyway. */
const TIMEOUT_MS = 2000;

/** Rejects, naming `callee`, if a call takes too long. The call itself goes on. */
export async function withTimeout<Value>(
  call: Promise<Value>,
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
