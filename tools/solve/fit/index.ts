/** `tavolo solve fit`: fits the network of Ringo's bot to the tables. */

import { parseArgs } from 'node:util';
import { seededRandom } from '../../../games/random';
import { parseWholeNumber } from '../../usage';
import { CACHE_HELP, COMMON_OPTIONS, openValues, SEED_OPTION } from '../options';
import { makeSamples } from './samples';
import { train } from './train';

const HELP = `Usage: tavolo solve fit [--samples 6000000] [--epochs 12] [--units 32] [--seed 1]

Fits the network of Ringo's bot to the solved tables, and prints games/ringo/bot/network.json.

  --samples N       how many boards to look up, from games and at random
  --epochs N        how often each is learned from, on average
  --units N         the size of the hidden layer; the bot's time grows with it
${CACHE_HELP}`;

export function fitCommand(args: string[]): void {
  const { values: options } = parseArgs({
    args,
    options: {
      ...COMMON_OPTIONS,
      ...SEED_OPTION,
      samples: { type: 'string', default: '6000000' },
      epochs: { type: 'string', default: '12' },
      units: { type: 'string', default: '32' },
    },
  });
  if (options.help) return console.log(HELP);
  const count = parseWholeNumber('--samples', options.samples, 1000, 100_000_000);
  const epochs = parseWholeNumber('--epochs', options.epochs, 1, 1000);
  const units = parseWholeNumber('--units', options.units, 1, 256);
  const samples = makeSamples(
    openValues(options.cache).cache,
    count,
    seededRandom(`${options.seed}/samples`),
  );
  console.log(
    JSON.stringify(train(samples, units, epochs, seededRandom(`${options.seed}/weights`))),
  );
}
