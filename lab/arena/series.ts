import type { ArenaBot } from '../../cli/solve/bots';
import { CarromStats } from './carrom';
import { playGame, type GameSettings } from './play-game';
import { showProgress } from '../../cli/progress';
import { BotStats } from './stats';

export interface SeriesSettings extends GameSettings {
  games: number;
  seed: string;
  /** Whether the first bot always has seat 0. Otherwise the sides swap every game. */
  keepSides: boolean;
}

/** The results of a series of games between two bots. */
export interface Series {
  /** In the order in which the bots were given. */
  stats: BotStats[];
  /** How many games ended for each reason. */
  endings: Map<string, number>;
  /** How many moves the bots made in each game. */
  lengths: number[];
}

export async function playSeries(settings: SeriesSettings, bots: ArenaBot[]): Promise<Series> {
  const { game, games, seed, keepSides } = settings;
  const Stats = game.name === 'carrom' ? CarromStats : BotStats;
  const stats = bots.map(({ name }) => new Stats(name));
  const endings = new Map<string, number>();
  const lengths: number[] = [];
  showProgress(0, games);
  for (let index = 0; index < games; index++) {
    const order = index % 2 === 0 || keepSides ? [0, 1] : [1, 0];
    const seated = order.map((entrant) => bots[entrant]);
    const played = await playGame(settings, seated, `${seed}/${index}`);
    order.forEach((entrant, side) => stats[entrant].add(played, side));
    endings.set(played.reason, (endings.get(played.reason) ?? 0) + 1);
    lengths.push(played.moves.length);
    showProgress(index + 1, games, stats[0].record().join('-'));
  }
  return { stats, endings, lengths };
}
