// The drills, what each asks of a stroke, and how it is scored.

import type { Piece } from '../geometry';
import { rack } from '../rack';
import type { Shot } from '../shots';
import { layoutOf, makeLayout } from './layout';
import type { Played } from './play';

export interface Drill {
  /** Names the drill in its address and in stored scores, so it never changes. */
  id: string;
  skill: Skill;
  /** White coins and the queen are to be pocketed. Black ones are in the way. */
  pieces: Piece[];
}

/**
 * The skills in the order in which they are taught, each with its layouts from the easiest. A drill's
 * id is its skill and its place in the row, so a new one goes at the end.
 */
const LAYOUTS = {
  straight: ['w-185_-40', 'w300_270', 'w-200_130b-90_60b-250_60', 'w160_100'],
  cut: ['w300_300', 'w-220_260', 'w120_200', 'w-40_120'],
  // Long cuts, which miss unless the aim allows for the throw.
  throw: ['w40_110', 'w-20_100', 'w0_150'],
  // Long pots, which fall short if soft and rattle out if hard.
  pace: ['w-230_100', 'w90_-100'],
  // Coins at the lip, which the striker follows in after a firm, full hit.
  striker: ['w322_318', 'w-325_-328'],
  // One white coin is easy, and it is not the nearest.
  choice: [
    'w0_-100w-290_280b-40_-60b40_-60b310_315',
    'w-100_20w30_-120w280_240b-140_70b-60_70b-315_320',
  ],
  rebound: ['w320_-320', 'w-300_-280b-230_-275b-260_-320', 'w300_-230', 'w-260_-280'],
  double: ['w-150_-170', 'w200_-150', 'w-120_-100', 'w0_0'],
  back: ['w300_-315', 'w-150_-330', 'w60_-320b-40_-290'],
  frame: ['w290_354.1', 'w150_-354.1', 'w-354.1_200'],
  combination: ['w310_300w270_240', 'w-290_270w-240_190', 'w260_220b200_120'],
  // The rack as a match has it, and turned round.
  break: [makeLayout(rack(0)), makeLayout(rack(2))],
  queen: ['q300_270w-300_270', 'q-240_150w250_200', 'q0_0w-280_240b180_230'],
};

export type Skill = keyof typeof LAYOUTS;
export const SKILLS = Object.keys(LAYOUTS) as Skill[];

export const DRILLS: Drill[] = SKILLS.flatMap((skill) =>
  LAYOUTS[skill].map((layout, index) => ({
    id: `${skill}-${index + 1}`,
    skill,
    pieces: layoutOf(layout),
  })),
);

/** Why a try failed. */
export type Miss = 'striker' | 'black' | 'other-stroke' | 'queen-first' | 'rattled' | 'missed';

/** `cover-next` is the one result after which a try goes on: the queen is down, and needs her cover. */
type DrillResult = 'solved' | 'cover-next' | Miss;

const INDIRECT: Shot[] = ['combination', 'double', 'rebound'];

/** Whether a pot with these names is the stroke that a drill of `skill` asks for. */
function showsSkill(shots: Shot[], skill: Exclude<Skill, 'queen'>): boolean {
  const isDirect = !shots.some((shot) => INDIRECT.includes(shot));
  switch (skill) {
    case 'straight':
    case 'cut':
    case 'back':
      return isDirect && shots.includes(skill);
    case 'throw':
      return isDirect && shots.includes('cut');
    case 'rebound':
      return shots.includes(skill) && !shots.includes('back');
    case 'frame':
      // The layout puts the coin on the frame. It must stay along it.
      return !shots.includes('double');
    case 'pace':
    case 'striker':
    case 'choice':
    case 'break':
      // The layout sets the task, and any pot solves it.
      return true;
    default:
      return shots.includes(skill);
  }
}

export function judgeDrill(skill: Skill, { before, pots, foul, rattled }: Played): DrillResult {
  if (foul) return 'striker';
  if (pots.some(({ kind }) => kind === 'black')) return 'black';
  if (pots.length === 0) return rattled ? 'rattled' : 'missed';

  const whites = pots.filter(({ kind }) => kind === 'white');
  if (skill !== 'queen') {
    if (whites.length === 0) return 'missed';
    return whites.some(({ shots }) => showsSkill(shots, skill)) ? 'solved' : 'other-stroke';
  }
  if (whites.length === 0) return 'cover-next';
  const queenIsLeft = before.some(({ kind }) => kind === 'queen') && whites.length === pots.length;
  return queenIsLeft ? 'queen-first' : 'solved';
}

export const MOST_STARS = 3;

/** Three stars at the first try, two by the third, and one after that or once the bot has shown it. */
export function starsFor(tries: number, shown: boolean): number {
  if (shown || tries > 3) return 1;
  return tries === 1 ? MOST_STARS : 2;
}
