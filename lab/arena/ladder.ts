/** `npm run arena -- ladder`: plays each step of the ladder against the step below. */

import { isLevel, RUNGS, type Level } from '../../games/strategy';
import { UsageError } from '../../cli/usage';
import { findBot } from '../../cli/solve/bots';
import { playSeries, type SeriesSettings } from './series';
import { formatLengths, formatRow, formatShare } from './stats';

const WIDTHS = [6, 7, 9, 16, 22, 25];

/** The steps from one level to another, both included. */
export function parseSteps(from = '1', to = '5'): Level[] {
  const lowest = parseLevel('--from', from);
  const highest = parseLevel('--to', to);
  const steps = RUNGS.filter((level) => level >= lowest && level <= highest);
  if (steps.length >= 2) return steps;
  throw new UsageError(`Levels ${from} to ${to} do not hold two steps, which are a quarter apart.`);
}

function parseLevel(flag: string, text: string): Level {
  const level = Number(text);
  if (isLevel(level)) return level;
  throw new UsageError(`${flag} takes a level from 1 to 5, not "${text}".`);
}

/** Prints each row as soon as it is measured, since the top steps take minutes. */
export async function measureLadder(settings: SeriesSettings, steps: Level[]): Promise<void> {
  const print = (...cells: string[]): void => console.log(formatRow(cells, WIDTHS));
  print('step', 'level', 'against', 'won-drawn-lost', 'wins (95% interval)', 'moves', 'CPU a move');
  for (let index = 1; index < steps.length; index++) {
    const pair = [`${steps[index]}`, `${steps[index - 1]}`];
    const bots = pair.map((name) => findBot(settings.game, name));
    const { stats, lengths } = await playSeries(settings, bots);
    const record = stats[0].record();
    print(
      `${RUNGS.indexOf(steps[index]) + 1}`,
      ...pair,
      record.join('-'),
      formatShare(record[0], settings.games),
      formatLengths(lengths),
      stats[0].formatCpu(),
    );
  }
}
