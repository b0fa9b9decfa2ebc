// The names and faces of the bots, which are the same in every game. They look like robots, so that
// nobody takes one for a person, and grow sterner up the ladder.

import type { VNode } from 'preact';
import { RUNGS } from '../../games/strategy';

/** One for each rung, in the order of the alphabet. */
const NAMES =
  'Aldo Bea Ciro Dora Enzo Fifi Gino Hilda Ivo Juno Kai Lia Max Nora Otto Pia Quinto'.split(' ');

const INK = '#2b2118';
const CORNER_RADII = [13, 5, 9];
const HEADGEAR = [
  'M20 11V6m-2-2a2 2 0 104 0 2 2 0 10-4 0',
  'M14 11l-3-7M26 11l3-7',
  'M12 11a8 7 0 0116 0zM28 11h6',
  'M20 11V5M13 3l14 4V3L13 7z',
  'M15 11V6M20 11V3M25 11V6',
];
const CROWN = 'M11 11L9 3l6 4 5-5 5 5 6-4-2 8z';
/** From the wide-eyed to the unimpressed. */
const MOODS = [
  { brows: '', mouth: 'M15 28a5 5 0 0010 0z' },
  { brows: '', mouth: 'M14 29q6 5 12 0' },
  { brows: 'M11 17h6M23 16l6-1', mouth: 'M15 31q6 1 10-3' },
  { brows: 'M11 15l6 2M23 17l6-2', mouth: 'M14 28h12v4H14zM18 28v4M22 28v4' },
];

/** Nothing for a level between two rungs. */
export function botNameAt(level: number): string | undefined {
  return NAMES[RUNGS.indexOf(level)];
}

/** A level between two rungs has the face of the lower. */
export function BotFace({ level }: { level: number }): VNode {
  const rung = RUNGS.findLastIndex((each) => each <= level);
  const { brows, mouth } = MOODS[Math.floor((rung * MOODS.length) / RUNGS.length)];
  // The golden angle keeps the hues of neighbours far apart.
  const colour = `hsl(${(45 + rung * 137.5) % 360} 55% 72%)`;
  const headgear = rung === RUNGS.length - 1 ? CROWN : HEADGEAR[rung % HEADGEAR.length];
  return (
    <svg class="bot-face" viewBox="0 0 40 40" aria-hidden="true">
      <g stroke={INK} stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">
        <path d={`${headgear}M5 20H2v8h3M35 20h3v8h-3`} fill="#ffd166" stroke="currentColor" />
        <rect x="5" y="11" width="30" height="26" rx={CORNER_RADII[rung % 3]} fill={colour} />
        {[14, 26].map((x) => (
          <g key={x}>
            <rect x={x - 3.5} y="18" width="7" height="7" rx={rung % 2 ? 1 : 4} fill="#fff" />
            <circle cx={x} cy="21.5" r="1" fill={INK} />
          </g>
        ))}
        <path d={brows + mouth} fill={mouth.includes('z') ? '#fff' : 'none'} />
      </g>
    </svg>
  );
}
