import type { Random } from '../../random';
import { strokeAlong } from '../aim';
import { shootersEdge, shootersSpans } from '../board';
import { targetsOf } from '../enumerate';
import { seenFrom } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { BASELINE_Y } from '../geometry';
import { Appraiser } from './appraiser';
import { type Hand, stray, topSpeed, trialSlips } from './hand';
import { drawIdea, type Idea, vary } from './ideas';
import type { Skill } from './levels';

interface Candidate {
  idea: Idea;
  stroke: Stroke;
  trials: number;
  /** The mean over the trials. */
  worth: number;
}

/** Each round takes the best share of the field, and brings them up to a number of trials. */
const ROUNDS = [
  { trials: 3, share: 1 / 4 },
  { trials: 7, share: 1 / 12 },
  { trials: 15, share: 1 / 32 },
  { trials: 31, share: 1 / 80 },
  { trials: 63, share: 1 / 200 },
  { trials: 127, share: 1 / 600 },
  { trials: 255, share: 1 / 2000 },
  { trials: 511, share: 1 / 6000 },
];
/** The shares of the work that go into first trials. The rounds take about the rest. */
const FRESH_IDEAS = 0.28;
const VARIATIONS = 0.12;
const PARENTS = 10;

/** The stroke that does best on average, when played with the skill's own unsteady hand. */
export function bestStroke(G: CarromState, skill: Skill, random: Random): Stroke {
  const pieces = seenFrom(shootersEdge(G), G.pieces);
  const scene = { pieces, targets: targetsOf(G, pieces), spans: shootersSpans(G), random };
  const race = new Race(new Appraiser(G, pieces), skill.hand);

  const ideas = race.enter(skill.work * FRESH_IDEAS, () => drawIdea(scene, skill.inventive));
  const parents = race.run(ideas).slice(0, PARENTS);
  const variations = race.enter(skill.work * VARIATIONS, (count) =>
    vary(parents[count % parents.length].idea, scene),
  );
  return race.run([...parents, ...variations])[0].stroke;
}

/** Successive halving: ever fewer candidates get ever more trials, all with the same slips. */
class Race {
  private readonly slips = trialSlips();
  private readonly played: Stroke = { x: 0, vx: 0, vy: 0 };

  constructor(
    private readonly appraiser: Appraiser,
    private readonly hand: Hand,
  ) {}

  /** Gives ideas one trial each, until `work` is spent. */
  enter(work: number, nextIdea: (count: number) => Idea): Candidate[] {
    const field: Candidate[] = [];
    for (const limit = this.appraiser.work + work; this.appraiser.work < limit;) {
      const idea = nextIdea(field.length);
      const { x, aim } = idea;
      const speed = Math.min(idea.speed, topSpeed(this.hand));
      const stroke = strokeAlong(x, aim.x - x, aim.y - BASELINE_Y, speed);
      field.push({ idea, stroke, trials: 1, worth: this.appraiser.worth(stroke) });
    }
    return field;
  }

  /** The field in order of merit: by the round reached, then by worth. */
  run(field: Candidate[]): Candidate[] {
    let ranking = field.toSorted(byWorth);
    let running = ranking;
    for (const { trials, share } of ROUNDS) {
      const places = Math.round(field.length * share);
      if (places < 2) break;
      // One that has had its trials in an earlier race goes through for nothing.
      running = running.filter((candidate, rank) => rank < places || candidate.trials >= trials);
      for (const candidate of running) this.test(candidate, trials);
      running.sort(byWorth);
      ranking = [...new Set([...running, ...ranking])];
    }
    return ranking;
  }

  private test(candidate: Candidate, trials: number): void {
    while (candidate.trials < trials) {
      stray(candidate.stroke, this.hand, this.slips[candidate.trials++], this.played);
      candidate.worth += (this.appraiser.worth(this.played) - candidate.worth) / candidate.trials;
    }
  }
}

function byWorth(one: Candidate, other: Candidate): number {
  return other.worth - one.worth;
}
