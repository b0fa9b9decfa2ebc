import type { Random } from '../../random';
import { strokeAlong } from '../aim';
import { shootersEdge, shootersSpans } from '../board';
import { targetsOf } from '../enumerate';
import { seenFrom } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { BASELINE_Y } from '../table';
import { Appraiser } from './appraiser';
import { type Hand, stray, topSpeed, trialSlips } from './hand';
import { drawIdeas, type Idea, vary } from './ideas';
import type { Skill } from './levels';

interface Candidate {
  idea: Idea;
  stroke: Stroke;
  trials: number;
  /** The mean over the trials. */
  worth: number;
}

/** How many trials the survivors of each round have had, and what share of the field they are. */
const ROUNDS = [
  { trials: 1, share: 1 },
  { trials: 3, share: 1 / 4 },
  { trials: 7, share: 1 / 14 },
  { trials: 15, share: 1 / 40 },
  { trials: 31, share: 1 / 120 },
  { trials: 63, share: 1 / 300 },
  { trials: 127, share: 1 / 1000 },
];
/** Simulations that a race costs for each of its starters. */
const COST = ROUNDS.reduce(
  (sum, { trials, share }, round) => sum + (trials - (ROUNDS[round - 1]?.trials ?? 0)) * share,
  0,
);
/** The share of the work that goes into variations on the best ideas. */
const REFINING = 0.35;
const PARENTS = 12;

const SLIPS = trialSlips(ROUNDS[ROUNDS.length - 1].trials);

/** The stroke that does best on average, when played with the skill's own unsteady hand. */
export function bestStroke(G: CarromState, skill: Skill, random: Random): Stroke {
  const { hand, simulations, inventive } = skill;
  const pieces = seenFrom(shootersEdge(G), G.pieces);
  const scene = { pieces, targets: targetsOf(G, pieces), spans: shootersSpans(G), random };
  const appraiser = new Appraiser(G, pieces);
  const enter = (idea: Idea): Candidate => {
    const { x, aim, speed } = idea;
    const stroke = strokeAlong(x, aim.x - x, aim.y - BASELINE_Y, Math.min(speed, topSpeed(hand)));
    return { idea, stroke, trials: 0, worth: 0 };
  };

  const starters = Math.floor(simulations / COST);
  const variations = Math.floor(starters * REFINING);
  const ideas = drawIdeas(scene, starters - variations, inventive);
  const parents = race(ideas.map(enter), appraiser, hand).slice(0, PARENTS);
  const children = Array.from({ length: variations }, (_, child) =>
    enter(vary(parents[child % parents.length].idea, scene)),
  );
  return race([...parents, ...children], appraiser, hand)[0].stroke;
}

/** Successive halving: ever fewer candidates get ever more trials. The best comes first. */
function race(field: Candidate[], appraiser: Appraiser, hand: Hand): Candidate[] {
  const played = { x: 0.5, vx: 0.5, vy: 0.5 };
  for (const { trials, share } of ROUNDS) {
    const survivors = field.slice(0, Math.round(field.length * share));
    if (survivors.length < 2) break;
    for (const candidate of survivors) {
      while (candidate.trials < trials) {
        stray(candidate.stroke, hand, SLIPS[candidate.trials++], played);
        candidate.worth += (appraiser.worth(played) - candidate.worth) / candidate.trials;
      }
    }
    survivors.sort((one, other) => other.worth - one.worth);
    field = survivors.concat(field.slice(survivors.length));
  }
  return field;
}
