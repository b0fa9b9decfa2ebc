import type { Random } from '../../random';
import type { Strategy } from '../../strategy';
import { colourOf } from '../board';
import { placingsTowards } from '../enumerate';
import { edgeOf, seatAfter } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { OUTER_CIRCLE_RADIUS, type Point } from '../geometry';
import { randomSlip, stray } from './hand';
import { type Skill, SKILLS } from './levels';
import { Prospects } from './prospects';
import { bestStroke } from './search';

/** The best of a long search on the rack: `npm run arena -- break`. */
const PREPARED_BREAK: Stroke = { x: -168, vx: 587, vy: 3460.84 };
const PLACINGS_TRIED = 60;

export const carromStrategy: Strategy<CarromState> = ({ G }, { level, random, steady }) => {
  const skill = SKILLS[level];
  if (G.placings.length > 0) return { name: 'place', args: [awkwardPlacing(G, skill, random)] };

  const intended =
    G.breakTries > 0 && skill.schooled ? PREPARED_BREAK : bestStroke(G, skill, random);
  const played: Stroke = { ...intended };
  if (!steady) stray(intended, skill.hand, randomSlip(random), played);
  return { name: 'strike', args: [played] };
};

/** The spot that most harms the coin's owner, and least the side that places it. */
function awkwardPlacing(G: CarromState, { schooled }: Skill, random: Random): Point {
  const [{ kind }] = G.placings;
  const anywhere = (): number => 2 * OUTER_CIRCLE_RADIUS * (random() - 0.5);
  const wishes = Array.from({ length: schooled ? PLACINGS_TRIED : 1 }, () => ({
    x: anywhere(),
    y: anywhere(),
  }));

  const prospects = new Prospects();
  const ownersLead = (spot: Point): number => {
    let lead = 0;
    for (const seat of [G.shooter, seatAfter(G.shooter, G.numPlayers)]) {
      prospects.reset(edgeOf(seat, G.numPlayers));
      for (const piece of G.pieces) prospects.add(piece, piece.kind);
      prospects.add(spot, kind);
      const colour = colourOf(G, seat);
      lead += (colour === kind ? 1 : -1) * prospects.runOut(colour);
    }
    return lead;
  };
  const spots = placingsTowards(G.pieces, wishes);
  const leads = spots.map(ownersLead);
  return spots[leads.indexOf(Math.min(...leads))];
}
