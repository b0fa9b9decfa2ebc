// A move as the move list writes it: who played, and the stroke by the name that players give it.

import type { PlayerID } from 'boardgame.io';
import { otherColour } from '../../../../games/carrom/geometry';
import { countFallen } from '../../../../games/carrom/judge';
import { gainOf } from '../../../../games/carrom/points';
import { describeStroke, type Shot, type StrokeDescription } from '../../../../games/carrom/shots';
import type { CarromState, DiscKind, LastStroke } from '../../../../games/carrom/state';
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
    left: 'out',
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
    left: 'fuori',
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

/** Whether it is a coin of the other side's. The points game has none. */
export function isOpposing(kind: DiscKind, { colour }: LastStroke, G: CarromState): boolean {
  return G.rules !== 'points' && kind === otherColour(colour);
}

/** Whether a piece that the shooter wanted down went over a pocket and came out again. */
export function hasRattledOut(
  last: LastStroke,
  G: CarromState,
  description?: StrokeDescription,
): boolean {
  const isWanted = (kind: DiscKind): boolean => kind !== 'striker' && !isOpposing(kind, last, G);
  return description?.rattled.some(isWanted) ?? false;
}

/** What the stroke did for the shooter, if anything. */
function resultOf(
  last: LastStroke,
  G: CarromState,
  description?: StrokeDescription,
): string | undefined {
  const { verdict, fell, colour } = last;
  if (verdict.queen === 'covered') return words().covered;
  if (verdict.ruling === 'cover-missed') return words().coverMissed;
  if (verdict.ruling.startsWith('break-')) return words().breakMissed;
  const shot = description?.shot;
  const name = shot && words().shots[shot];
  const named = (result: string): string => (name ? `${name}, ${result}` : result);
  if (fell.includes('queen')) return named(words().queen);
  if (G.rules === 'points' && verdict.turn === 'keeps') return name ?? words().pot;
  const own = G.rules === 'points' ? 0 : countFallen(fell, colour);
  if (own === 0) return hasRattledOut(last, G, description) ? named(words().rattled) : name;
  return own > 1 || shot === 'break' ? `${name ?? words().pot} +${own}` : (name ?? words().pot);
}

export function notate(
  { G }: Step<CarromState>,
  before?: Step<CarromState>,
  nameOf?: (seat: PlayerID) => string,
): string {
  const { last } = G;
  if (!last) return '';
  if (last.move === 'place') return words().placed;
  // Where nobody has a colour, a name says who played.
  const who = nameOf ? `${nameOf(`${last.seat}`)}: ` : '';
  if (last.move === 'leave') return who + words().left;
  const opposing = last.fell.filter((kind) => isOpposing(kind, last, G)).length;
  const parts = [
    resultOf(last, G, descriptionOf(last, before?.G)),
    opposing > 0 && words().opposing(opposing),
    last.fell.includes('striker') && words().foul,
  ];
  const stroke = parts.filter(Boolean).join(', ') || words().miss;
  if (G.rules !== 'points') return `${phrases().colours[last.colour]}: ${stroke}`;
  const gain = gainOf(last, last.verdict);
  const score = gain === 0 ? '' : ` ${gain > 0 ? '+' : '−'}${Math.abs(gain)}`;
  return who + stroke + score;
}
