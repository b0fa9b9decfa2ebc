// The shape of a clock. The home page reads one too, so it is apart from the host's other schemas.

import * as v from 'valibot';
import type { TimeControl } from './table';

const MONTH_SECONDS = 30 * 24 * 3600;

const seconds = v.pipe(v.number(), v.minValue(0), v.maxValue(MONTH_SECONDS));
const positiveSeconds = v.pipe(seconds, v.gtValue(0));

export const timeControlSchema: v.GenericSchema<unknown, TimeControl> = v.variant('kind', [
  v.object({
    kind: v.literal('bank'),
    seconds: positiveSeconds,
    increment: v.optional(seconds, 0),
  }),
  v.object({ kind: v.literal('move'), seconds: positiveSeconds }),
]);
