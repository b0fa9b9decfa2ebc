/** `npm run fit`: fits one of the two networks of Ringo's bot, or the chances of its review. */

import { seededRandom } from '../../../games/random';
import { parseFlags, parseWholeNumber, UsageError } from '../../../cli/usage';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from '../../../cli/solve/options';
import { fitChances } from './chances';
import { OUTCOME_RECIPE, outcomeSamples } from './outcome';
import { PACE_RECIPE, paceSamples } from './pace';
import { train } from './train';

const HELP = `Usage: npm run -s fit -- outcome|pace|chances [--samples N] [--seed 1]

Prints new weights for games/ringo/bot/outcome-network.json, fitted to the solved tables, or for
pace-network.json, fitted to self-play. Each takes about ten minutes. Or prints the curves for
games/ringo/analysis/chance.ts, fitted to games between weak bots, in about a minute.

  --samples N       how many boards to learn from (6000000, 1000000 and 4000)
${CACHE_HELP}`;

export function fitCommand(args: string[]): void {
  const { flags, operands } = parseFlags(
    args,
    HELP,
    { ...CACHE_OPTION, ...SEED_OPTION, samples: { type: 'string' } },
    'needed',
  );
  const count = (byDefault: number): number =>
    parseWholeNumber('--samples', flags.samples ?? `${byDefault}`, 1000, 50_000_000);
  const random = seededRandom(flags.seed);
  const fits: Record<string, () => unknown> = {
    outcome() {
      const samples = outcomeSamples(openValues(flags.cache).cache, count(6_000_000), random);
      return train(samples, OUTCOME_RECIPE, random);
    },
    pace: () => train(paceSamples(count(1_000_000), random), PACE_RECIPE, random),
    chances: () => fitChances(count(4000), random),
  };
  const name = operands.join(' ');
  if (!Object.hasOwn(fits, name)) {
    throw new UsageError(`Name one of ${Object.keys(fits).join(', ')}, not "${name}".`);
  }
  console.log(JSON.stringify(fits[name]()));
}
