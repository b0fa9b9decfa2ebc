/** `npm run puzzles`: mines Ringo's puzzles, or makes puzzles of given positions. */

import { PUZZLES } from '../../games/ringo/puzzles/list';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import type { RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import { parseSetup, startingBoard } from '../../games/ringo/setup';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from '../../cli/solve/options';
import { parseFlags, parseWholeNumber, UsageError } from '../../cli/usage';
import { composeFastestWin, Composer, LONGEST_WIN } from './compose';
import { lessonFigures } from './lesson-figures';
import { mine, type Mined } from './mine';
import { mineBySearch } from './mine-by-search';
import { lookUpIn, type LookUp } from './results';
import { themesOf } from './themes';

const HELP = `Usage: npm run -s puzzles -- [options] > new-puzzles.json

Mines Ringo puzzles from games between bots, and prints them as JSON. It needs the
tables for up to five attackers, which "tavolo solve" makes.

Options:
  --seed TEXT       the same seed gives the same puzzles (1)
  --games N         how many games to play, unless it has enough sooner (2000)
  --by-search       use no tables: add wins in one, and wins with six or seven
                    attackers, to the puzzles that there are
  --position TEXT   make a puzzle of this position instead; may be repeated
  --themes          print the puzzles that there are, with their themes found anew
  --lessons         print the figures behind the strategy lessons instead
${CACHE_HELP}`;

const OPTIONS = {
  ...CACHE_OPTION,
  ...SEED_OPTION,
  games: { type: 'string', default: '2000' },
  'by-search': { type: 'boolean' },
  themes: { type: 'boolean' },
  lessons: { type: 'boolean' },
  position: { type: 'string', multiple: true },
} as const;

/** Without tablebases, by search alone. */
function composeGiven(positions: string[], lookUp?: LookUp): RingoPuzzle[] {
  const composer = lookUp && new Composer(lookUp);
  return positions.map((position) => {
    const parsed = parseSetup({ position, rings: STANDARD.rings });
    if ('error' in parsed) throw new UsageError(`${parsed.error.message}.`);
    const board = startingBoard(parsed.value);
    const composed = composer
      ? (composer.win(board) ?? composer.hold(board))
      : composeFastestWin(board, () => true);
    if (composed) return composer?.withRefutations(composed.puzzle) ?? composed.puzzle;
    throw new UsageError(
      `"${position}" is no puzzle: no move is proved to be the only one that holds, or the only one that wins in 2 to ${LONGEST_WIN}.`,
    );
  });
}

function summaryOf({ kinds, puzzles: all, games }: Mined): string {
  const rows = kinds.map(
    ({ goal, side, depth, found, wanted }) =>
      `${side} ${goal.padEnd(4)} depth ${depth}: ${found.length} of ${wanted}`,
  );
  const sacrifices = all.filter((puzzle) => puzzle.sacrifices > 0).length;
  return [
    ...rows,
    `${all.length} puzzles from ${games} games; ${sacrifices} have a sacrifice.`,
  ].join('\n');
}

/** One puzzle a line, with its themes. */
function print(list: RingoPuzzle[]): void {
  console.log(
    `[\n${list.map((puzzle) => JSON.stringify({ ...puzzle, themes: themesOf(puzzle) })).join(',\n')}\n]`,
  );
}

export function puzzles(args: string[]): void {
  const { flags } = parseFlags(args, HELP, OPTIONS);
  const mostGames = parseWholeNumber('--games', flags.games, 1, 10_000_000);
  if (flags.themes) return print(PUZZLES);
  if (flags['by-search'] && !flags.position) {
    return print([...PUZZLES, ...mineBySearch(flags.seed, PUZZLES, mostGames)]);
  }
  const lookUp = lookUpIn(openValues(flags.cache));
  if (flags.lessons) return console.log(lessonFigures(flags.seed, lookUp));
  if (flags.position)
    return print(composeGiven(flags.position, flags['by-search'] ? undefined : lookUp));

  const mined = mine(flags.seed, lookUp, mostGames);
  console.error(summaryOf(mined));
  print(mined.puzzles);
}
