import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Guide, guideFor } from '../../games/carrom/physics/guide';
import type { Stroke } from '../../games/carrom/striker';
import type { Colour } from '../../games/carrom/table';
import { recall, store } from '../storage';
import { Coach, Cord, GuideLines } from './Guides';
import { type Hold, inputOf } from './hand';
import { useInput } from './input';
import { Keys, Layer } from './Layer';
import { aimOf, snapped, type Stance, strikerAt, strokeOf } from './stance';
import { Rail, Striker } from './Striker';
import { text } from './text';
import { HALF_BOARD } from './Wood';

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
  const degrees = Math.round((aim.bearing * 1800) / Math.PI) / 10;
  const parts = [words.bearing(degrees), words.power(Math.round(aim.power * 100))];
  if (guide?.struck) parts.push(words.hits[guide.struck.piece.kind]);
  else if (guide) parts.push(guide.drops ? words.drops : words.hitsNothing);
  return parts.join(', ');
}

/** The striker in the hand of the person at this screen. */
export function Shooting({ board, stance, colour, guided, hint, onStrike }: ShootingProps): VNode {
  const [hold, setHold] = useState<Hold>({ x: snapped(stance, 0) });
  const [coaching, setCoaching] = useState(() => recall(HAS_SHOT) !== true);
  const { x, aim, cord, sliding } = hold;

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
      strike: (from, aimed) => strike(strokeOf(from, aimed)),
      fumble: () => setCoaching(true),
    }),
  );
  useLayoutEffect(() => {
    if (hint) setHold({ x: hint.x, aim: aimOf(hint) });
  }, [hint]);

  const guide = guided && aim ? guideFor(stance.pieces, stance.edge, strokeOf(x, aim)) : undefined;
  const idle = !cord && !sliding;
  const coached = coaching && idle && !aim && !hint;
  const grip = strikerAt(stance, x);
  return (
    <>
      <Layer>
        <Rail stance={stance} x={x} colour={colour} sliding={sliding} />
        {hint && (
          <g class="carrom-hint">
            <GuideLines guide={guideFor(stance.pieces, stance.edge, hint)} />
          </g>
        )}
        {cord && <Cord {...cord} />}
        {guide && <GuideLines guide={guide} />}
        <Striker stance={stance} x={x} aim={aim} />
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
        <button
          type="button"
          class="button small primary carrom-action"
          data-edge={stance.edge === 2 ? 'near' : 'far'}
          onClick={() => strike(hint)}
        >
          {text().playHint}
        </button>
      )}
      <Keys
        state={idle ? describe(hold, guide) : ''}
        legend={aim && idle ? text().aimingKeys : text().slidingKeys}
      />
    </>
  );
}
