import type { PlayerID, State } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { seededRandom, type Random } from '../../games/random';
import { findBestMove } from '../../games/ringo/bot/best-move';
import { FEATURES_ONLY } from '../../games/ringo/bot/estimator';
import { LEVEL_SETTINGS } from '../../games/ringo/bot/strategy';
import type { RingoState } from '../../games/ringo/match';

/** Ringo's level 5 without its networks and its selective search, which is how the first release played. */
export class FeaturesOnlyBot extends Bot {
  readonly #random: Random;

  constructor(seed: string) {
    super({ enumerate: () => [], seed });
    this.#random = seededRandom(seed);
  }

  async play({ G }: State<RingoState>, playerID: PlayerID): ReturnType<Bot['play']> {
    const { from, to } = findBestMove(
      G,
      { ...LEVEL_SETTINGS[5], mix: FEATURES_ONLY, selective: false },
      this.#random,
    );
    const payload = { type: 'move', args: [from, to], playerID, credentials: undefined };
    return { action: { type: 'MAKE_MOVE', payload } };
  }
}
