/** `npm run calibrate`: how often the analysis is right about whether the attackers win. */

import { seededRandom, type Random } from '../../games/random';
import { WON_ABOVE } from '../../games/ringo/analysis/chance';
import { evaluate } from '../../games/ringo/analysis/evaluate';
import { startMatch } from '../../games/ringo/match';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { victory, type Board } from '../../games/ringo/rules';
import { DEFAULTS } from '../../games/ringo/setup';
import { showProgress } from '../../cli/progress';
import { parseFlags, parseWholeNumber } from '../../cli/usage';
import { drawBoards, gameBoards, randomBoard } from './boards';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from '../../cli/solve/options';
import { hasExactValue } from '../../cli/solve/values';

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
  const { flags } = parseFlags(args, HELP, {
    ...CACHE_OPTION,
    ...SEED_OPTION,
    positions: { type: 'string', default: '200' },
  });
  const count = parseWholeNumber('--positions', flags.positions, 1, 100_000);
  const values = openValues(flags.cache);

  for (const [name, source] of Object.entries(SOURCES)) {
    for (const isWon of [true, false]) {
      const fits = (board: Board): boolean =>
        hasExactValue(board) && !victory(board, STANDARD) && values.wins(board) === isWon;
      const random = seededRandom(`${flags.seed}/${name}/${isWon}`);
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
