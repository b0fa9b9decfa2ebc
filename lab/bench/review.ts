import { Carrom, Ringo } from '../../games';
import { review, type Review, type ReviewedRecord } from '../../games/analysis';
import { seededRandom } from '../../games/random';
import { findBestMove } from '../../games/ringo/bot/best-move';
import { LEVEL_SETTINGS } from '../../games/ringo/bot/strategy';
import type { RingoState } from '../../games/ringo/match';
import type { TableGame } from '../../games/traits';
import { findBot } from '../../cli/solve/bots';
import { playGame } from '../arena/play-game';
import {
  cpuMs,
  formatNumber,
  formatPercent,
  mean,
  printTable,
  type Row,
  sum,
} from '../harness/report';

const PLIES = 70;
const RINGO_GAMES = 3;
const CARROM_BOARDS = 60;

async function recordOf(game: TableGame, level: number, seed: string): Promise<ReviewedRecord> {
  const bot = findBot(game, `${level}`);
  const settings = { game, numPlayers: 2, setupData: {}, openingMoves: 0 };
  const { moves } = await playGame(settings, [bot, bot], seed);
  const steps = moves.map(({ after: { G, ctx, deltalog } }) => {
    const { type: name, args } = deltalog![0].action.payload;
    return { G, ctx, move: { name: name!, args } };
  });
  return { game: game.name, steps: [moves[0].before, ...steps] };
}

function timed<Value>(work: () => Value): { value: Value; ms: number } {
  const start = cpuMs();
  return { value: work(), ms: cpuMs() - start };
}

/** Reviews of the last plies of a level's games against itself, beside level 5's moves in them. */
async function ringoRow(level: number): Promise<Row> {
  const runs: { plies: number; reviewMs: number; botMs: number; accuracy: number }[] = [];
  for (let game = 0; game < RINGO_GAMES; game++) {
    const record = await recordOf(Ringo as TableGame, level, `review ${game}`);
    const steps = record.steps.slice(-PLIES - 1);
    const positions = steps.slice(0, -1).map(({ G }) => G as RingoState);
    const bot = timed(() =>
      positions.map((G) => findBestMove(G, LEVEL_SETTINGS[5], seededRandom(1))),
    );
    const { value, ms } = timed(() => review({ ...record, steps }));
    const accuracy = mean(value.sides.map((side) => side.accuracy ?? 1));
    runs.push({ plies: positions.length, reviewMs: ms, botMs: bot.ms, accuracy });
  }
  const meanOf = (field: keyof (typeof runs)[number]): number =>
    mean(runs.map((run) => run[field]));
  return [
    `Level ${level}`,
    meanOf('plies'),
    `${formatNumber(meanOf('reviewMs') / 1000, 1)} s`,
    formatNumber(meanOf('reviewMs') / meanOf('botMs'), 2),
    formatNumber(Math.max(...runs.map(({ reviewMs, botMs }) => reviewMs / botMs)), 2),
    formatPercent(meanOf('accuracy')),
  ];
}

/** Each position's chance for the side ahead, and that side's result. */
function forecastsOf({ moves }: Review): { chance: number; result: number }[] {
  const last = moves.at(-1)!;
  return moves.map(({ seat, before: { chance } }) => {
    const result = seat === last.seat ? last.chance : 1 - last.chance;
    return chance >= 0.5 ? { chance, result } : { chance: 1 - chance, result: 1 - result };
  });
}

/** How Carrom's chances compare with what became of boards between club players. */
async function benchCarrom(): Promise<void> {
  const reviews = [];
  for (let board = 0; board < CARROM_BOARDS; board++) {
    const record = await recordOf(Carrom as TableGame, 3, `board ${board}`);
    reviews.push(timed(() => review(record)));
  }
  const forecasts = reviews.flatMap(({ value }) => forecastsOf(value));
  const rows = [5, 6, 7, 8, 9].map((tenth) => {
    const band = forecasts.filter(({ chance }) => Math.min(9, Math.floor(10 * chance)) === tenth);
    const won = mean(band.map(({ result }) => result));
    return [`${10 * tenth}–${10 * tenth + 10}%`, band.length, formatPercent(won)];
  });
  const msAStroke = formatNumber(sum(reviews.map(({ ms }) => ms)) / forecasts.length);
  printTable(`Carrom: ${CARROM_BOARDS} boards at level 3, reviewed in ${msAStroke} ms a stroke`, [
    ['Chance', 'Positions', 'Won'],
    ...rows,
  ]);
}

export async function benchReview(): Promise<void> {
  // Outside production boardgame.io checks every state, which would slow the games down.
  process.env.NODE_ENV = 'production';
  const rows = [];
  for (const level of [1, 2, 3, 4]) rows.push(await ringoRow(level));
  printTable(`Ringo: CPU time for up to ${PLIES} plies, and its ratio to level 5's for them`, [
    ['Players', 'Plies', 'Review', 'Ratio', 'Worst ratio', 'Accuracy'],
    ...rows,
  ]);
  await benchCarrom();
}
