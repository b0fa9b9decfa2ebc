/** `npm run fit-carrom`: fits the race behind Carrom's chances, and tries it on other boards. */

import { parseFlags, parseWholeNumber } from '../../cli/usage';
import { carromAnalyst } from '../../games/carrom/analysis';
import {
  boardResults,
  chancesOf,
  countedChances,
  type Race,
  raceOf,
  triesOf,
} from '../../games/carrom/analysis/chance';
import { carromStrategy } from '../../games/carrom/bot/strategy';
import { type CarromSetup, startMatch } from '../../games/carrom/setup';
import type { CarromState } from '../../games/carrom/state';
import type { Stroke } from '../../games/carrom/striker';
import { pick, seededRandom } from '../../games/random';
import { formatNumber, formatPercent, mean, printTable, sum } from '../harness/report';

const HELP = `Usage: npm run fit-carrom -- [--boards 120]

Has equal bots play boards, and fits the figures in games/carrom/analysis/chance.ts to who won. It
then compares the fitted chances with the results of as many other boards.

  --boards N   for each level, in the colour game and in the points game`;

const LEVELS = [1, 2, 3];
/** The options of the boards, taken in turn, each with its number of players. */
const GAMES: Record<string, [CarromSetup, number][]> = {
  colours: [
    [{}, 2],
    [{ rules: 'icf', pockets: 'real', spin: true }, 2],
    [{}, 4],
  ],
  points: [2, 3, 4].flatMap((players): [CarromSetup, number][] => [
    [{ rules: 'points' }, players],
    [{ rules: 'points', target: 100 }, players],
  ]),
};
/** How many of a board's positions are searched for their best stroke, which is slow. */
const SEARCHED = 3;

/** The states of one board between bots of a level, from its first to the one after its end. */
export function playBoard(start: CarromState, level: number, seed: string): CarromState[] {
  const random = seededRandom(seed);
  const states = [start];
  for (let G = start; states.length === 1 || !carromAnalyst.endsRound(G); states.push(G)) {
    G = carromAnalyst.play(G, carromStrategy({ G } as never, { level, random }));
  }
  return states;
}

interface Sample {
  level: number;
  G: CarromState;
  results: number[];
  /** The tries of its best stroke, if it was searched. */
  tries?: CarromState[];
}

function samplesOf(game: string, boards: number, seed: string): Sample[] {
  return LEVELS.flatMap((level) =>
    Array.from({ length: boards }, (_, board) => {
      const name = `${seed} ${level} ${board}`;
      const [setup, players] = GAMES[game][board % GAMES[game].length];
      const states = playBoard(startMatch(setup, players), level, name);
      const results = boardResults(states.at(-2)!, states.at(-1)!)!;
      const inPlay = states.slice(0, -1).filter(({ placings }) => placings.length === 0);
      // As many from each board, or the long boards of weak players would outweigh the rest.
      const random = seededRandom(name);
      return Array.from({ length: 20 }, (_, index): Sample => {
        const G = pick(inPlay, random);
        if (index >= SEARCHED) return { level, G, results };
        const stroke = carromAnalyst.evaluate(G, 'review').best.args[0] as Stroke;
        return { level, G, results, tries: triesOf(G, stroke) };
      });
    }).flat(),
  );
}

function surprise(chances: number[], results: number[]): number {
  return -sum(results.map((result, side) => result && result * Math.log(chances[side])));
}

/** Moves one figure at a time, in ever smaller steps, for as long as that lowers the error. */
function descend(start: Race, figures: (keyof Race)[], errorOf: (race: Race) => number): Race {
  let [best, least] = [start, errorOf(start)];
  for (const step of [0.5, 0.2, 0.05]) {
    for (let before; before !== best;) {
      before = best;
      for (const figure of figures) {
        for (const change of [step, -step]) {
          const race = { ...best, [figure]: Number((best[figure] + change).toFixed(2)) };
          const error = race[figure] < 0 || race.bestStroke > 1 ? Infinity : errorOf(race);
          if (error < least) [best, least] = [race, error];
        }
      }
    }
  }
  return best;
}

function fitRace(samples: Sample[]): Race {
  const figures = ['sharpness', 'finish', 'turn', 'queen', 'crowd'] as const;
  const counted = descend(raceOf(samples[0].G), [...figures], (race) =>
    mean(samples.map(({ G, results }) => surprise(countedChances(G, race), results))),
  );
  const searched = samples.filter(({ tries }) => tries);
  return descend(counted, ['bestStroke'], (race) =>
    mean(searched.map(({ G, tries, results }) => surprise(chancesOf(G, tries!, race), results))),
  );
}

/** For each fifth of the range of chances: the mean chance given, the share won, and of how many. */
function calibrationOf(samples: Sample[], race: Race): string[] {
  const forecasts = samples.flatMap(({ G, tries, results }) =>
    tries ? chancesOf(G, tries, race).map((chance, side) => ({ chance, won: results[side] })) : [],
  );
  return [0, 1, 2, 3, 4].map((fifth) => {
    const band = forecasts.filter(({ chance }) => Math.min(4, Math.floor(5 * chance)) === fifth);
    const given = formatPercent(mean(band.map(({ chance }) => chance)));
    const won = formatPercent(mean(band.map(({ won }) => won)));
    return `${given}, ${won} (${formatNumber(band.length)})`;
  });
}

export function fitCarromCommand(args: string[]): void {
  const { flags } = parseFlags(args, HELP, { boards: { type: 'string', default: '120' } });
  const boards = parseWholeNumber('--boards', flags.boards, 1, 100_000);
  for (const game of Object.keys(GAMES)) {
    const race = fitRace(samplesOf(game, boards, 'fit'));
    const heldOut = samplesOf(game, boards, 'held out');
    const atLevel = (level: number): Sample[] => heldOut.filter((each) => each.level === level);
    printTable(`${game}: ${JSON.stringify(race)}`, [
      ['Given, won (cases)', '0–20%', '20–40%', '40–60%', '60–80%', '80–100%'],
      ...LEVELS.map((level) => [`Level ${level}`, ...calibrationOf(atLevel(level), race)]),
      ['All', ...calibrationOf(heldOut, race)],
    ]);
  }
}
