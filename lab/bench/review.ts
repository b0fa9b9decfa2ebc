/** Reviews each level's games against itself, and measures what the reviews say. */
import { Carrom, Ringo } from '../../games';
import { review, type Review, type ReviewedRecord } from '../../games/analysis';
import type { TableGame } from '../../games/traits';
import { findBot } from '../../cli/solve/bots';
import { playGame } from '../arena/play-game';
import { cpuMs, formatNumber, formatPercent, mean, printTable, sum } from '../harness/report';

/** For levels 1 to 5. The weak ones vary most, and take least time. */
const GAMES = [40, 40, 15, 6, 4];
/** The levels that stand in for people, whose results the chances should foretell. */
const ORDINARY = [2, 3];
const BANDS = 5;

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

/** The mean, with half the width of its 95% interval. */
function formatMean(shares: number[]): string {
  const middle = mean(shares);
  const variance = sum(shares.map((share) => (share - middle) ** 2)) / (shares.length - 1);
  const margin = 1.96 * Math.sqrt(variance / shares.length);
  return `${formatPercent(middle)} ± ${formatNumber(100 * margin)}`;
}

/** Seat 0's practical chance before each move, and its result. */
function forecastsOf({ moves }: Review): { chance: number; result: number }[] {
  const ofFirst = (seat: string, chance: number): number => (seat === '0' ? chance : 1 - chance);
  const result = ofFirst(moves.at(-1)!.seat, moves.at(-1)!.practical);
  return moves.map(({ seat, before }) => ({ chance: ofFirst(seat, before.practical), result }));
}

function printCalibration(name: string, reviews: Review[]): void {
  const forecasts = reviews.flatMap(forecastsOf);
  const rows = Array.from({ length: BANDS }, (_, index) => {
    const band = forecasts.filter(
      ({ chance }) => Math.min(BANDS - 1, Math.floor(BANDS * chance)) === index,
    );
    return [
      formatPercent(mean(band.map(({ chance }) => chance))),
      formatPercent(mean(band.map(({ result }) => result))),
      band.length,
    ];
  });
  printTable(`${name}: the first seat's chances at levels ${ORDINARY.join(' and ')}`, [
    ['Shown', 'Scored', 'Positions'],
    ...rows,
  ]);
}

async function measure(game: TableGame): Promise<void> {
  const rows = [];
  const ordinary: Review[] = [];
  for (const [index, games] of GAMES.entries()) {
    const level = index + 1;
    const reviews: Review[] = [];
    let ms = 0;
    for (let count = 0; count < games; count++) {
      const record = await recordOf(game, level, `review ${count}`);
      const start = cpuMs();
      reviews.push(review(record));
      ms += cpuMs() - start;
    }
    if (ORDINARY.includes(level)) ordinary.push(...reviews);
    const points = reviews.flatMap(({ turningPoints }) => turningPoints);
    rows.push([
      `Level ${level}`,
      games,
      formatMean(reviews.map(({ sides }) => mean(sides.flatMap(({ accuracy }) => accuracy ?? [])))),
      points.length,
      points.filter(({ idea }) => idea).length,
      ms / sum(reviews.map(({ moves }) => moves.length)),
    ]);
  }
  printTable(`${game.name}: each level against itself`, [
    ['Players', 'Games', 'Accuracy', 'Turning points', 'With an idea', 'CPU ms a move'],
    ...rows,
  ]);
  printCalibration(game.name, ordinary);
}

export async function benchReview(): Promise<void> {
  // Outside production boardgame.io checks every state, which would slow the games down.
  process.env.NODE_ENV = 'production';
  for (const game of [Ringo, Carrom]) await measure(game as TableGame);
}
