// What a drill asks of a stroke, and how it is scored.

import type { Piece } from '../geometry';
import type { Shot } from '../shots';
import type { Played } from './play';

/** In the order in which they are taught. */
export const SKILLS = [
  'straight',
  'cut',
  'rebound',
  'double',
  'back',
  'frame',
  'combination',
  'break',
  'queen',
] as const;
export type Skill = (typeof SKILLS)[number];

export interface Drill {
  /** Names the drill in its address and in stored scores, so it never changes. */
  id: string;
  skill: Skill;
  /** White coins and the queen are to be pocketed. Black ones are in the way. */
  pieces: Piece[];
}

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
    case 'rebound':
      return shots.includes(skill) && !shots.includes('back');
    case 'frame':
      // The layout puts the coin on the frame. It must stay along it.
      return !shots.includes('double');
    case 'break':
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
