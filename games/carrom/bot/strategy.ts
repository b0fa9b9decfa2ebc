// Carrom's bot: it searches for a stroke and plays it with its level's error, or places a coin.

import type { Random } from '../../random';
import type { Strategy } from '../../strategy';
import { colourOf } from '../board';
import { placingsTowards } from '../enumerate';
import { OUTER_CIRCLE_RADIUS, type Pockets, type Point } from '../geometry';
import { edgeOf, seatAfter } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { applyError, randomErrorSample } from './aim-error';
import { type LevelSettings, settingsAt } from './levels';
import { RunOutEstimator } from './run-out';
import { findBestStroke, steadyStroke } from './search';

/** The best breaks of a full rack that a long search found: `npm run arena -- break`. */
const PREPARED_BREAKS: Record<'smooth' | 'spin', Record<Pockets, Stroke>> = {
  smooth: {
    forgiving: { x: -168, vx: 587, vy: 3460.84 },
    real: { x: -160, vx: 599.81, vy: 3725.61 },
  },
  spin: {
    forgiving: { x: -214.35, vx: 1232.03, vy: 3566.79 },
    real: { x: -0.19, vx: 1033.54, vy: 2853.78 },
  },
};
const PLACINGS_TRIED = 60;

export const carromStrategy: Strategy<CarromState> = ({ G }, { level, random, steady }) => {
  const settings = settingsAt(level, random);
  if (G.placings.length > 0) return { name: 'place', args: [choosePlacing(G, settings, random)] };

  const intended =
    G.breakTries > 0 && !G.coins && settings.advanced
      ? PREPARED_BREAKS[G.spin ? 'spin' : 'smooth'][G.pockets ?? 'forgiving']
      : findBestStroke(G, settings, random);
  if (steady) return { name: 'strike', args: [steadyStroke(G, intended)] };
  const played: Stroke = { ...intended };
  applyError(intended, settings.aimError, randomErrorSample(random), played);
  return { name: 'strike', args: [played] };
};

/** The spot that most harms the coin's owner, and least the side that places it. */
function choosePlacing(G: CarromState, { advanced }: LevelSettings, random: Random): Point {
  const [{ kind }] = G.placings;
  const anywhere = (): number => 2 * OUTER_CIRCLE_RADIUS * (random() - 0.5);
  const points = Array.from({ length: advanced ? PLACINGS_TRIED : 1 }, () => ({
    x: anywhere(),
    y: anywhere(),
  }));

  const estimator = new RunOutEstimator();
  const ownersLead = (spot: Point): number => {
    let lead = 0;
    for (const seat of [G.shooter, seatAfter(G.shooter, G.numPlayers)]) {
      estimator.reset(edgeOf(seat, G.numPlayers));
      for (const piece of G.pieces) estimator.add(piece, piece.kind);
      estimator.add(spot, kind);
      const colour = colourOf(G, seat);
      lead += (colour === kind ? 1 : -1) * estimator.runOutChance(colour);
    }
    return lead;
  };
  const spots = placingsTowards(G.pieces, points);
  const leads = spots.map(ownersLead);
  return spots[leads.indexOf(Math.min(...leads))];
}
