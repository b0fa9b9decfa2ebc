import type { PieceKind } from '../../../../games/carrom/geometry';
import { translated } from '../../../ui/language';

/** The text on the board: prompts, buttons, keyboard help and what screen readers are told. */
export const labels = translated(
  {
    board: 'Carrom table',
    pull: 'Pull back, then let go',
    pullAnywhere: 'from the striker, or anywhere on the table',
    playHint: 'Play the hint',
    place: 'Put the coin back inside the ring',
    placeHere: 'Place it here',
    slidingKeys: '← → slide · ↑ aim forward · ↓ aim backward · Shift: fine steps',
    aimingKeys: '← → turn · ↑ ↓ power · Shift: fine steps · Enter shoots · Esc: back',
    placingKeys: '← → ↑ ↓ move the coin · Shift: fine steps · Enter places it',
    across: (mm: number) => `${Math.abs(mm)} mm ${mm < 0 ? 'left' : 'right'}`,
    along: (mm: number) => `${Math.abs(mm)} mm ${mm < 0 ? 'down' : 'up'}`,
    strikerAt: (across?: string) => `Striker ${across ? `${across} of` : 'at'} the middle`,
    coinAt: (across: string, along: string) => `Coin ${across} and ${along} from the centre`,
    bearing: (degrees: number) =>
      degrees === 0 ? 'Straight ahead' : `${Math.abs(degrees)}° ${degrees < 0 ? 'left' : 'right'}`,
    power: (percent: number) => `power ${percent}%`,
    hits: {
      white: 'hits a white coin',
      black: 'hits a black coin',
      queen: 'hits the queen',
    } satisfies Record<PieceKind, string>,
    hitsNothing: 'hits nothing',
    drops: 'the striker drops',
  },
  {
    board: 'Tavolo da Carrom',
    pull: 'Tira indietro, poi lascia',
    pullAnywhere: 'dallo striker o da qualsiasi punto del tavolo',
    playHint: 'Gioca il suggerimento',
    place: 'Rimetti la pedina dentro l’anello',
    placeHere: 'Mettila qui',
    slidingKeys: '← → sposta · ↑ mira avanti · ↓ mira indietro · Maiusc: passi fini',
    aimingKeys: '← → ruota · ↑ ↓ forza · Maiusc: passi fini · Invio tira · Esc: indietro',
    placingKeys: '← → ↑ ↓ sposta la pedina · Maiusc: passi fini · Invio la posa',
    across: (mm) => `${Math.abs(mm)} mm a ${mm < 0 ? 'sinistra' : 'destra'}`,
    along: (mm) => `${Math.abs(mm)} mm in ${mm < 0 ? 'basso' : 'alto'}`,
    strikerAt: (across) => `Striker ${across ? `${across} del` : 'al'} centro`,
    coinAt: (across, along) => `Pedina ${across} e ${along} rispetto al centro`,
    bearing: (degrees) =>
      degrees === 0
        ? 'Dritto'
        : `${Math.abs(degrees).toLocaleString('it')}° a ${degrees < 0 ? 'sinistra' : 'destra'}`,
    power: (percent) => `forza ${percent}%`,
    hits: {
      white: 'colpisce una pedina bianca',
      black: 'colpisce una pedina nera',
      queen: 'colpisce la regina',
    },
    hitsNothing: 'non colpisce nulla',
    drops: 'lo striker va in buca',
  },
);
