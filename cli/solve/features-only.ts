import type { PlayerID, State } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { seededRandom, type Random } from '../../games/random';
import { findBestMove } from '../../games/ringo/bot/best-move';
import { FEATURES_ONLY } from '../../games/ringo/bot/estimator';
import { LEVEL_SETTINGS } from '../../games/ringo/bot/strategy';
import type { RingoState } from '../../games/ringo/match';

const SETTINGS = { ...LEVEL_SETTINGS[5], positions: 300_000, mix: FEATURES_ONLY, selective: false };

/** Ringo's level 5 as the first release had it: more positions, but no networks or selective search. */
export class FeaturesOnlyBot extends Bot {
  readonly #random: Random;

  constructor(seed: string) {
    super({ enumerate: () => [], seed });
    this.#random = seededRandom(seed);
  }

  async play({ G }: State<RingoState>, playerID: PlayerID): ReturnType<Bot['play']> {
    const { from, to } = findBestMove(G, SETTINGS, this.#random);
    const payload = { type: 'move', args: [from, to], playerID, credentials: undefined };
    return { action: { type: 'MAKE_MOVE', payload } };
  }
}
