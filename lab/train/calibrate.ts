/** `npm run calibrate`: how often the analysis is right about whether the attackers win. */

import { parseArgs } from 'node:util';
import { seededRandom, type Random } from '../../games/random';
import { WON_ABOVE } from '../../games/ringo/analysis/chance';
import { evaluate } from '../../games/ringo/analysis/evaluate';
import { startMatch } from '../../games/ringo/match';
import { victory, type Board } from '../../games/ringo/rules';
import { DEFAULTS } from '../../games/ringo/setup';
import { showProgress } from '../../cli/progress';
import { parseWholeNumber } from '../../cli/usage';
import { drawBoards, gameBoards, randomBoard } from './boards';
import { CACHE_HELP, COMMON_OPTIONS, openValues, SEED_OPTION } from '../../cli/solve/options';
import { hasExactValue, STANDARD } from '../../cli/solve/values';

const HELP = `Usage: npm run calibrate -- [--positions 200] [--seed 1]

Asks tavolo/analysis for the chance in positions that its network was not fitted to, and counts how
often "the attackers' chance is above ${WON_ABOVE}" agrees with the tables.

  --positions N     how many of each kind: won or not, and at random or from games
${CACHE_HELP}`;

const SOURCES: Record<string, (random: Random) => Board[]> = {
  'at random': (random) => [randomBoard(random)],
  'from games': gameBoards,
};

export function calibrateCommand(args: string[]): void {
  const { values: options } = parseArgs({
    args,
    options: { ...COMMON_OPTIONS, ...SEED_OPTION, positions: { type: 'string', default: '200' } },
  });
  if (options.help) return console.log(HELP);
  const count = parseWholeNumber('--positions', options.positions, 1, 100_000);
  const values = openValues(options.cache);

  for (const [name, source] of Object.entries(SOURCES)) {
    for (const isWon of [true, false]) {
      const fits = (board: Board): boolean =>
        hasExactValue(board) && !victory(board, STANDARD) && values.wins(board) === isWon;
      const random = seededRandom(`${options.seed}/${name}/${isWon}`);
      const right = drawBoards(source, fits, count, random).filter((board, index) => {
        showProgress(index + 1, count);
        return saysWon(board) === isWon;
      });
      console.log(`${isWon ? 'Won' : 'Not won'}, ${name}: right on ${right.length} of ${count}`);
    }
  }
}

function saysWon(board: Board): boolean {
  const { chance } = evaluate({ ...startMatch(DEFAULTS), board }, 'full');
  return (board.toMove === 'attackers' ? chance : 1 - chance) > WON_ABOVE;
}
