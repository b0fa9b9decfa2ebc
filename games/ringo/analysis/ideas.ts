/**
 * The ideas that decide a game of Ringo, and how to see them in a position. A search picks the moves
 * that matter, but what is said of them is read from the rules, so it is true even where the
 * search's opinion is wrong.
 */

import { CASTLE, cellAt, isNeutral, landing, ringOf, type Cell, type Place } from '../cells';
import {
  applyMove,
  legalMoves,
  opponent,
  victory,
  type Board,
  type RingoMove,
  type Side,
  type Variant,
} from '../rules';

/** They are also the themes of puzzles, and are stored, so they keep their ids. */
export const IDEAS = [
  'loose-piece',
  'fork',
  'exchange',
  'guard',
  'entry',
  'neutral-gate',
  'double-threat',
  'sacrifice',
  'zugzwang',
] as const;
export type RingoIdea = (typeof IDEAS)[number];

/** A move and its position, as a detector looks at them. */
interface Scene {
  variant: Variant;
  before: Board;
  after: Board;
  move: RingoMove;
  /** The play that follows the move, as far as it is known. */
  rest: RingoMove[];
  /** The other side's captures once the move is made. */
  answers: RingoMove[];
}

const NEUTRAL_GATE = cellAt(0, 1);

const passed = (board: Board): Board => ({ ...board, toMove: opponent(board.toMove) });
const onFirstRing = (cells: Cell[]): Cell[] => cells.filter((cell) => ringOf(cell) === 1);
const isAttacked = (place: Place, by: RingoMove[]): boolean =>
  by.some(({ captured }) => captured === place);

/** The places of `all` that are not in `others`, if there are any. */
function besides(all: Place[], others: Place[]): Place[] | false {
  const left = all.filter((place) => !others.includes(place));
  return left.length > 0 && left;
}

function captures(board: Board, variant: Variant): RingoMove[] {
  return legalMoves(board, variant).filter(({ captured }) => captured);
}

/** Whether the side to move can win, or capture or enter the castle with no capture in answer. */
function canGain(board: Board, variant: Variant): boolean {
  return legalMoves(board, variant).some((move) => {
    if (!move.captured && move.to !== CASTLE) return false;
    return captures(applyMove(board, move), variant).length === 0;
  });
}

/** Whether the other side has no capture, and every move of theirs gives something away. */
function gainsAfterEveryReply({ after, answers, variant }: Scene): boolean {
  if (answers.length > 0) return false;
  return legalMoves(after, variant).every((reply) => canGain(applyMove(after, reply), variant));
}

/** The cells of ring 1 that an attacker could step in to without being captured at once. */
function openGates(board: Board, variant: Variant): Place[] {
  const attacking: Board = { ...board, toMove: 'attackers' };
  return legalMoves(attacking, variant)
    .filter(({ from, to, captured }) => !captured && ringOf(from) === 2 && ringOf(to) === 1)
    .filter((step) => !isAttacked(step.to, captures(applyMove(attacking, step), variant)))
    .map(({ to }) => to);
}

/** The attackers in the neutral zone, short of ring 1, with no defender between them and the castle. */
function runners({ attackers, defenders }: Board): Cell[] {
  const blocks = defenders.filter(isNeutral).map(ringOf);
  return attackers.filter(
    (cell) => isNeutral(cell) && ringOf(cell) > 1 && blocks.every((ring) => ring > ringOf(cell)),
  );
}

/** The defenders that could jump an attacker in the castle. */
function guardsOf({ attackers, defenders }: Board, { rings }: Variant): Cell[] {
  const taken: (Place | undefined)[] = [...attackers, ...defenders];
  return onFirstRing(defenders).filter((cell) => !taken.includes(landing(cell, 'inward', rings)));
}

interface Detector {
  idea: RingoIdea;
  /** The only side that can have it, unless that follows from the rules. */
  by?: Side;
  /** The places that the tactic is about, if the move has it. */
  find: (scene: Scene) => Place[] | false | undefined;
}

/** What a move can do, the most telling first. */
const TACTICS = {
  /** It brings the second attacker into the castle. */
  'second-entry': {
    idea: 'double-threat',
    find: ({ after }) => after.castle > 1 && [CASTLE],
  },
  /** It captures the attacker in the castle. */
  'castle-capture': {
    idea: 'entry',
    find: ({ move }) => move.captured === CASTLE && [CASTLE],
  },
  /** It captures, and no capture answers it. */
  capture: {
    idea: 'loose-piece',
    find: ({ move, answers }) => answers.length === 0 && move.captured && [move.captured],
  },
  /** It offers a piece, and if that is taken, captures in return or enters the castle safely. */
  sacrifice: {
    idea: 'sacrifice',
    find({ move, rest: [taking, point], after, variant }) {
      if (move.captured || !taking?.captured || !point) return false;
      const end = applyMove(applyMove(after, taking), point);
      const entersSafely = point.to === CASTLE && captures(end, variant).length === 0;
      return (point.captured || entersSafely) && [taking.captured];
    },
  },
  /** It captures, and the other side can capture too. */
  exchange: {
    idea: 'exchange',
    find: ({ move }) => move.captured && [move.captured],
  },
  /** It leaves the other side no move at all. */
  blockade: {
    idea: 'zugzwang',
    find: ({ after, variant }) => victory(after, variant) && after[after.toMove],
  },
  /** It puts a second attacker in the castle or beside it, and neither can be captured at once. */
  'double-threat': {
    idea: 'double-threat',
    find({ move, after, answers }) {
      const near: Place[] = onFirstRing(after.attackers);
      if (after.castle > 0) near.unshift(CASTLE);
      const isNew = near.includes(move.to) && (move.to === CASTLE || ringOf(move.from) > 1);
      const areSafe = !near.some((place) => isAttacked(place, answers));
      return isNew && near.length > 1 && areSafe && near;
    },
  },
  /** It enters the castle where no defender can jump. */
  entry: {
    idea: 'guard',
    find: ({ move, after, variant }) =>
      move.to === CASTLE && guardsOf(after, variant).length === 0 && [CASTLE],
  },
  /** It threatens nothing, but every reply gives something away. */
  zugzwang: {
    idea: 'zugzwang',
    find: (scene) =>
      !canGain(passed(scene.after), scene.variant) &&
      gainsAfterEveryReply(scene) &&
      scene.after[scene.after.toMove],
  },
  /** It threatens to capture, and no reply saves everything. */
  fork: {
    idea: 'fork',
    find(scene) {
      const threats = captures(passed(scene.after), scene.variant);
      const targets = [...new Set(threats.map(({ captured }) => captured!))];
      return targets.length > 0 && gainsAfterEveryReply(scene) && targets;
    },
  },
  /** An attacker takes the one cell beside the castle on which it cannot be captured. */
  'neutral-gate': {
    idea: 'neutral-gate',
    by: 'attackers',
    find: ({ move }) => move.to === NEUTRAL_GATE && [NEUTRAL_GATE],
  },
  /** An attacker fills the cell on which the last guard would land. */
  block: {
    idea: 'entry',
    by: 'attackers',
    find({ before, after, variant }) {
      const guards = guardsOf(before, variant);
      return guards.length > 0 && guardsOf(after, variant).length === 0 && guards;
    },
  },
  /** An attacker reaches ring 1, and cannot be captured at once. */
  gate: {
    idea: 'guard',
    by: 'attackers',
    find: ({ move: { from, to }, answers }) =>
      ringOf(to) === 1 && ringOf(from) > 1 && !isAttacked(to, answers) && [to],
  },
  /** A defender closes the cells by which an attacker could have reached ring 1 safely. */
  cover: {
    idea: 'guard',
    by: 'defenders',
    find: ({ before, after, variant }) =>
      besides(openGates(before, variant), openGates(after, variant)),
  },
  /** An attacker comes within a step of such a cell. */
  approach: {
    idea: 'guard',
    by: 'attackers',
    find: ({ before, after, variant, answers }) =>
      answers.length === 0 && besides(openGates(after, variant), openGates(before, variant)),
  },
  /** It makes more defenders able to jump the castle. */
  guard: {
    idea: 'guard',
    by: 'defenders',
    find({ before, after, variant }) {
      const guards = guardsOf(after, variant);
      return guards.length > guardsOf(before, variant).length && guards;
    },
  },
  /** An attacker goes into the neutral zone, or along it, with no defender in its way to `a1`. */
  runner: {
    idea: 'neutral-gate',
    by: 'attackers',
    find: ({ before, after }) => besides(runners(after), runners(before)) && [NEUTRAL_GATE],
  },
  /** A defender steps into the way of such an attacker. */
  roadblock: {
    idea: 'neutral-gate',
    by: 'defenders',
    find: ({ before, after }) => besides(runners(before), runners(after)),
  },
} satisfies Record<string, Detector>;

export type TacticKind = keyof typeof TACTICS;

/** What a move does, by the rules alone. */
export interface Tactic {
  kind: TacticKind;
  idea: RingoIdea;
  /** The move. Of a sacrifice, also its capture and the answer to that. */
  line: RingoMove[];
  /** The pieces or cells that it is about. */
  places: Place[];
}

/** What the first move of a line of good play does. A sacrifice shows only in a line of three. */
export function tacticOf(
  before: Board,
  variant: Variant,
  [move, ...rest]: RingoMove[],
): Tactic | undefined {
  if (!move) return undefined;
  const after = applyMove(before, move);
  const scene = { variant, before, after, move, rest, answers: captures(after, variant) };
  for (const [kind, { idea, by, find }] of Object.entries(TACTICS) as [TacticKind, Detector][]) {
    const places = by !== after.toMove && find(scene);
    if (!places) continue;
    const line = kind === 'sacrifice' ? [move, ...rest.slice(0, 2)] : [move];
    return { kind, idea, line, places };
  }
  return undefined;
}

/** Why a move is wrong: the tactic that it `allows` the other side, or the one that it `misses`. */
export interface Reason extends Tactic {
  fault: 'allows' | 'misses';
}

const rankOf = ({ kind }: Tactic): number => Object.keys(TACTICS).indexOf(kind);

/**
 * The most telling thing that sets two lines apart. `played` is the wrong move and the best play
 * after it, and `better` likewise.
 */
export function whyWrong(
  board: Board,
  variant: Variant,
  played: RingoMove[],
  better: RingoMove[],
): Reason | undefined {
  const tacticsOf = (line: RingoMove[]) => ({
    own: tacticOf(board, variant, line),
    theirs: line[0] && tacticOf(applyMove(board, line[0]), variant, line.slice(1)),
  });
  const [wrong, right] = [played, better].map(tacticsOf);
  const reasons: Reason[] = [];
  if (wrong.theirs && wrong.theirs.kind !== right.theirs?.kind) {
    // A piece that is taken in answer to a capture was traded, not left.
    const isTrade = played[0].captured && wrong.theirs.kind === 'capture';
    reasons.push({ ...wrong.theirs, ...(isTrade && { idea: 'exchange' }), fault: 'allows' });
  }
  if (right.own && right.own.kind !== wrong.own?.kind) {
    reasons.push({ ...right.own, fault: 'misses' });
  }
  return reasons.sort((one, other) => rankOf(one) - rankOf(other))[0];
}
