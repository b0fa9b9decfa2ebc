import { situationOf } from '../board';
import { judge, type Situation } from '../judge';
import { fallenIn, Simulator } from '../physics/simulator';
import { QUEEN_POINTS } from '../rulings';
import { type Edge, edgeOf } from '../seats';
import type { CarromState, Fallen, Verdict } from '../state';
import type { Stroke } from '../striker';
import { type Colour, otherColour, type Piece } from '../geometry';
import { Prospects } from './prospects';

/** What a point is worth beside winning the board, which is worth 1. */
const POINT = 0.004;
/** A board won is worth more than any position, however sure a win that looks. */
const WON = 1.1;
/** The chance of potting a piece that has yet to come back to the table. */
const RETURNED = 0.88;

const DIGIT: Record<Fallen, number> = { white: 1, black: 2, queen: 3, striker: 4 };

const simulator = new Simulator();
const prospects = new Prospects();

/** Plays strokes in one position, and says what each is worth to the shooter. */
export class Appraiser {
  /** The work done so far, in events of the simulator. */
  work = 0;
  private readonly situation: Situation;
  private readonly opponent: Colour;
  /** As the shooter sees them: the edges of the next player, and of the one after. */
  private readonly nextEdge: Edge;
  private readonly returnEdge: Edge;
  /** The opponent's chance of running out, were it their turn now. */
  private readonly threat: number;
  /** Few different things can fall, so the judge is asked once about each. */
  private readonly verdicts = new Map<number, Verdict>();

  /** `pieces` are those of `G`, as the shooter sees them. */
  constructor(
    G: CarromState,
    private readonly pieces: readonly Piece[],
  ) {
    this.situation = situationOf(G);
    this.opponent = otherColour(this.situation.colour);
    this.nextEdge = edgeOf(1, G.numPlayers);
    this.returnEdge = edgeOf(2 % G.numPlayers, G.numPlayers);
    prospects.reset(this.nextEdge);
    for (const piece of pieces) prospects.add(piece, piece.kind);
    this.threat = prospects.runOut(this.opponent);
  }

  /** Roughly the chance of winning the board after this stroke. */
  worth(stroke: Stroke): number {
    simulator.run(this.pieces, stroke);
    this.work += simulator.events + this.pieces.length;
    const { colour } = this.situation;
    const verdict = this.verdict();
    if (verdict.ending) {
      const { winner, points } = verdict.ending;
      if (winner === null) return 0.5;
      return winner === colour ? WON + POINT * points : -POINT * points;
    }
    const keeps = verdict.turn === 'keeps';
    const own = this.runOut(colour, keeps ? 0 : this.returnEdge, verdict);
    const theirs = keeps ? this.threat : this.runOut(this.opponent, this.nextEdge, verdict);
    // Should both sides fail to run out, the one that was nearer to it is ahead.
    const later = own / (own + theirs);
    const chance = keeps
      ? own + (1 - own) * (1 - theirs) * later
      : (1 - theirs) * (own + (1 - own) * later * (1 - theirs));
    return chance + (verdict.queen === 'covered' ? QUEEN_POINTS * POINT : 0);
  }

  private runOut(colour: Colour, edge: Edge, verdict: Verdict): number {
    const { pieces } = this;
    prospects.reset(edge);
    for (let index = 0; index < pieces.length; index++) {
      const disc = simulator.discs[index];
      if (!disc.pocketed) prospects.add(disc, pieces[index].kind);
    }
    let chance = prospects.runOut(colour);
    const toCome =
      verdict.returns[colour] + verdict.dues[colour] + (verdict.queen === 'returns' ? 1 : 0);
    for (let coin = 0; coin < toCome; coin++) chance *= RETURNED;
    return chance;
  }

  private verdict(): Verdict {
    const { drops, dropCount, touched } = simulator;
    // What fell, in order, as the digits of a number.
    let key = touched ? 1 : 2;
    for (let drop = 0; drop < dropCount; drop++) {
      const index = drops[drop];
      key = key * 5 + DIGIT[index < this.pieces.length ? this.pieces[index].kind : 'striker'];
    }
    let verdict = this.verdicts.get(key);
    if (!verdict) {
      verdict = judge(this.situation, { fell: fallenIn(simulator, this.pieces), touched });
      this.verdicts.set(key, verdict);
    }
    return verdict;
  }
}
