// The routes by which a browser subscribes. The device's routes mount them, behind their guards.

import { Hono, type Context } from 'hono';
import * as v from 'valibot';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { subscriberSchema, type PushKey } from '../../../protocol/push';
import { parseJson } from '../../host/input';
import { Refused } from '../../host/refused';
import type { NewSubscription } from './send';
import { allowsEndpoint, type PushEnv } from './services';

/** The methods of a device's object that these routes call. */
interface PushDevice {
  pushKey(): Promise<PushKey>;
  subscribe(subscription: NewSubscription): Promise<PushKey>;
  unsubscribe(): Promise<void>;
}

function parseSubscriber(text: string, env: PushEnv): v.InferOutput<typeof subscriberSchema> {
  const result = v.safeParse(subscriberSchema, parseJson(text, DEFAULT_LIMITS));
  if (!result.success) {
    const [issue] = result.issues;
    const fault = issue.input === undefined ? 'is required' : issue.message;
    throw new Refused('malformed', `${v.getDotPath(issue) ?? 'The body'} ${fault}`);
  }
  if (allowsEndpoint(env, result.output.endpoint)) return result.output;
  throw new Refused('malformed', 'endpoint is not at a push service in TAVOLO_PUSH_SERVICES');
}

/** `deviceOf` gives the object of the browser that made a request. */
export function pushRoutes<Env extends { Bindings: PushEnv }>(
  deviceOf: (c: Context<Env>) => Promise<PushDevice>,
): Hono<Env> {
  return new Hono<Env>()
    .post('/key', async (c) => c.json(await (await deviceOf(c)).pushKey()))
    .post('/subscribe', async (c) => {
      const subscriber = parseSubscriber(await c.req.text(), c.env);
      // Push services take only an https contact, and a proxy in front may have dropped the "s".
      const site = `https://${new URL(c.req.url).host}`;
      return c.json(await (await deviceOf(c)).subscribe({ ...subscriber, site }));
    })
    .post('/unsubscribe', async (c) => {
      await (await deviceOf(c)).unsubscribe();
      return c.json({});
    });
}
