// Checks what the workbench's page and the viewers' pages send to the server.
import * as v from 'valibot';
import type { Command, PageFault } from '../../protocol/workbench';
import { UsageError } from '../usage';
import { describeIssue, playSchema, setupSchema } from './read-export';

const MAX_LAG_MS = 4000;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const faultSchema: v.GenericSchema<unknown, PageFault> = v.object({
  source: v.picklist(['board', 'prediction']),
  message: v.string(),
  play: v.optional(playSchema),
  stack: v.optional(v.string()),
});

const commandSchema: v.GenericSchema<unknown, Command> = v.variant('type', [
  v.object({ type: v.literal('new-match'), ...v.partial(setupSchema, ['seed']).entries }),
  v.object({ type: v.literal('seek'), stateID: count }),
  v.object({ type: v.literal('play-on') }),
  v.object({ type: v.literal('accept') }),
  v.object({ type: v.literal('keep-start'), keep: v.boolean() }),
  v.object({ type: v.literal('restore') }),
  v.object({ type: v.literal('bot'), seat: v.string(), level: v.nullable(v.number()) }),
  v.object({ type: v.literal('pause-bots'), paused: v.boolean() }),
  v.object({ type: v.literal('lag'), ms: v.pipe(count, v.maxValue(MAX_LAG_MS)) }),
  v.object({ type: v.literal('drop'), viewer: v.string(), dropped: v.boolean() }),
  v.object({ type: v.literal('dismiss'), viewer: v.string() }),
  v.object({ type: v.literal('admit-guests') }),
]);

function parseBody<Body>(schema: v.GenericSchema<unknown, Body>, text: string): Body {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  if (result.success) return result.output;
  throw new UsageError(`In the command, ${describeIssue(result.issues[0])}.`);
}

export const parseCommand = (text: string): Command => parseBody(commandSchema, text);

export const parsePageFault = (text: string): PageFault => parseBody(faultSchema, text);
