// A move as the move list writes it: who played, and the stroke by the name that players give it.

import { otherColour } from '../../../../games/carrom/geometry';
import { countFallen } from '../../../../games/carrom/judge';
import { describeStroke, type Shot, type StrokeDescription } from '../../../../games/carrom/shots';
import type { CarromState, LastStroke } from '../../../../games/carrom/state';
import type { Step } from '../../../../protocol/record';
import { translated } from '../../../ui/language';
import { phrases } from './phrases';

const words = translated(
  {
    shots: {
      break: 'break',
      combination: 'combination',
      double: 'double',
      rebound: 'rebound',
      glance: 'glance',
      back: 'back shot',
      cut: 'cut',
      straight: 'straight',
    } satisfies Record<Shot, string>,
    pot: 'pot',
    miss: 'miss',
    rattled: 'rattled out',
    breakMissed: 'break missed',
    queen: 'queen',
    covered: 'queen covered',
    coverMissed: 'cover missed',
    foul: 'foul',
    opposing: (count: number) => `opp. ${count}`,
    placed: 'Coin back',
  },
  {
    shots: {
      break: 'spaccata',
      combination: 'combinazione',
      double: 'raddoppio',
      rebound: 'di sponda',
      glance: 'carambola',
      back: 'all’indietro',
      cut: 'taglio',
      straight: 'dritto',
    },
    pot: 'in buca',
    miss: 'a vuoto',
    rattled: 'respinta',
    breakMissed: 'spaccata a vuoto',
    queen: 'regina',
    covered: 'regina confermata',
    coverMissed: 'conferma mancata',
    foul: 'fallo',
    opposing: (count) => `avv. ${count}`,
    placed: 'Rientro',
  },
);

/** Describing a stroke plays it again, and the move list asks for every stroke at each change. */
const described = new WeakMap<LastStroke, StrokeDescription>();

/** How a stroke went, if the state that it was played from is known. */
export function descriptionOf(
  last: LastStroke,
  before: CarromState | undefined,
): StrokeDescription | undefined {
  if (before && !described.has(last)) described.set(last, describeStroke(before, last.stroke));
  return described.get(last);
}

/** Whether a piece that the shooter wanted down went over a pocket and came out again. */
export function hasRattledOut({ colour }: LastStroke, description?: StrokeDescription): boolean {
  return description?.rattled.some((kind) => kind === colour || kind === 'queen') ?? false;
}

/** What the stroke did for the shooter, if anything. */
function gainOf(last: LastStroke, description?: StrokeDescription): string | undefined {
  const { verdict, fell, colour } = last;
  if (verdict.queen === 'covered') return words().covered;
  if (verdict.ruling === 'cover-missed') return words().coverMissed;
  if (verdict.ruling.startsWith('break-')) return words().breakMissed;
  const shot = description?.shot;
  const name = shot && words().shots[shot];
  const named = (result: string): string => (name ? `${name}, ${result}` : result);
  if (fell.includes('queen')) return named(words().queen);
  const own = countFallen(fell, colour);
  if (own === 0) return hasRattledOut(last, description) ? named(words().rattled) : name;
  return own > 1 || shot === 'break' ? `${name ?? words().pot} +${own}` : (name ?? words().pot);
}

export function notate({ G: { last } }: Step<CarromState>, before?: Step<CarromState>): string {
  if (!last) return '';
  if (last.move === 'leave') return phrases().left;
  if (last.move === 'place') return words().placed;
  const opposing = countFallen(last.fell, otherColour(last.colour));
  const parts = [
    gainOf(last, descriptionOf(last, before?.G)),
    opposing > 0 && words().opposing(opposing),
    last.fell.includes('striker') && words().foul,
  ];
  return `${phrases().colours[last.colour]}: ${parts.filter(Boolean).join(', ') || words().miss}`;
}
