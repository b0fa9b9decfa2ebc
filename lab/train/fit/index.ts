/** `npm run fit`: fits one of the two networks of Ringo's bot. */

import { seededRandom } from '../../../games/random';
import { parseFlags, parseWholeNumber, UsageError } from '../../../cli/usage';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from '../../../cli/solve/options';
import { OUTCOME_RECIPE, outcomeSamples } from './outcome';
import { PACE_RECIPE, paceSamples } from './pace';
import { train } from './train';

const HELP = `Usage: npm run -s fit -- outcome|pace [--samples N] [--seed 1]

Prints new weights for games/ringo/bot/outcome-network.json, fitted to the solved tables, or for
pace-network.json, fitted to self-play. Each takes about ten minutes.

  --samples N       how many boards to learn from (6000000 for the outcome, 1000000 for the pace)
${CACHE_HELP}`;

export function fitCommand(args: string[]): void {
  const { flags, operands } = parseFlags(
    args,
    HELP,
    { ...CACHE_OPTION, ...SEED_OPTION, samples: { type: 'string' } },
    'needed',
  );
  const name = operands.join(' ');
  if (name !== 'outcome' && name !== 'pace') {
    throw new UsageError(`The networks are outcome and pace, not "${name}".`);
  }
  const count = (byDefault: number): number =>
    parseWholeNumber('--samples', flags.samples ?? `${byDefault}`, 1000, 50_000_000);
  const random = seededRandom(flags.seed);
  const weights =
    name === 'outcome'
      ? train(
          outcomeSamples(openValues(flags.cache).cache, count(6_000_000), random),
          OUTCOME_RECIPE,
          random,
        )
      : train(paceSamples(count(1_000_000), random), PACE_RECIPE, random);
  console.log(JSON.stringify(weights));
}
