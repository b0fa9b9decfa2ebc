import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { type Guide, guideFor } from '../../../../games/carrom/physics/guide';
import type { Stroke } from '../../../../games/carrom/striker';
import type { Colour } from '../../../../games/carrom/geometry';
import { recall, store } from '../../../storage/entries';
import { Coach, Cord, GuideLines } from '../drawing/Guides';
import { type Hold, inputOf } from './striker-controls';
import { useInput } from './listeners';
import { Layer } from '../drawing/Layer';
import { Action, Keys } from './Overlays';
import { degrees } from '../maths';
import { aimOf, snapped, type Stance, strikerAt, strokeOf } from '../shooter-view';
import { Gauge, Rail, Striker } from '../drawing/Striker';
import { text } from '../text/labels';
import { HALF_BOARD } from '../drawing/Surface';

const HAS_SHOT = 'carrom-has-shot';

interface ShootingProps {
  board: HTMLElement;
  stance: Stance;
  colour: Colour;
  guided: boolean;
  hint?: Stroke;
  onStrike: (stroke: Stroke) => void;
}

function describe({ x, aim }: Hold, guide?: Guide): string {
  const words = text();
  const mm = Math.round(x);
  if (!aim) return words.strikerAt(mm === 0 ? undefined : words.across(mm));
  const bearing = Math.round(degrees(aim.bearing) * 10) / 10;
  const parts = [words.bearing(bearing), words.power(Math.round(aim.power * 100))];
  if (guide?.struck) parts.push(words.hits[guide.struck.piece.kind]);
  else if (guide) parts.push(guide.drops ? words.drops : words.hitsNothing);
  return parts.join(', ');
}

/** The striker in the hand of the person at this screen. */
export function Shooting({ board, stance, colour, guided, hint, onStrike }: ShootingProps): VNode {
  const [hold, setHold] = useState<Hold>({ x: snapped(stance, 0) });
  const [coaching, setCoaching] = useState(() => recall(HAS_SHOT) !== true);
  const { x, aim, cord, sliding } = hold;
  const hinted = useMemo(() => hint && { x: hint.x, aim: aimOf(hint) }, [hint]);
  const asHinted = hold === hinted;

  function strike(stroke: Stroke): void {
    store(HAS_SHOT, true);
    onStrike(stroke);
  }

  useInput(
    board,
    inputOf({
      stance,
      hold,
      change: setHold,
      strike: (from, aimed) => strike(hint && aimed === hinted?.aim ? hint : strokeOf(from, aimed)),
      fumble: () => setCoaching(true),
    }),
  );
  useLayoutEffect(() => {
    if (hinted) setHold(hinted);
  }, [hinted]);

  const guide = guided && aim ? guideFor(stance.pieces, stance.edge, strokeOf(x, aim)) : undefined;
  const idle = !cord && !sliding;
  const coached = coaching && idle && !aim && !hint;
  const grip = strikerAt(stance, x);
  return (
    <>
      <Layer underPieces>
        <Rail stance={stance} x={x} colour={colour} sliding={sliding} />
        {cord && <Cord {...cord} />}
        {aim && <Gauge stance={stance} x={x} aim={aim} />}
      </Layer>
      <Layer>
        {hint && (
          <g class="carrom-hint">
            <GuideLines guide={guideFor(stance.pieces, stance.edge, hint)} />
          </g>
        )}
        {guide && !asHinted && <GuideLines guide={guide} />}
        <Striker stance={stance} x={x} />
        {coached && <Coach stance={stance} x={x} />}
      </Layer>
      <div
        class="carrom-grip"
        style={{
          left: `${50 + (50 * grip.x) / HALF_BOARD}%`,
          top: `${50 - (50 * grip.y) / HALF_BOARD}%`,
        }}
      />
      {coached && (
        <p class="carrom-note carrom-advice">
          <strong>{text().pull}</strong> <span>{text().pullAnywhere}</span>
        </p>
      )}
      {hint && idle && (
        <Action
          board={board}
          place={stance.edge === 2 ? 'near' : 'far'}
          onPress={() => strike(hint)}
        >
          {text().playHint}
        </Action>
      )}
      <Keys
        state={idle ? describe(hold, guide) : ''}
        legend={aim && idle ? text().aimingKeys : text().slidingKeys}
      />
    </>
  );
}
