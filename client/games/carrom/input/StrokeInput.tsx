import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import * as v from 'valibot';
import type { Colour } from '../../../../games/carrom/geometry';
import { type AimingGuide, buildGuide } from '../../../../games/carrom/physics/guide';
import type { Stroke } from '../../../../games/carrom/striker';
import { readEntry, writeEntry } from '../../../storage/entries';
import { GuideLines, PullDemo, PullLine } from '../drawing/Guides';
import { Layer } from '../drawing/Layer';
import { PowerGauge, SliderRail, Striker } from '../drawing/Striker';
import { HALF_BOARD } from '../drawing/Surface';
import { degrees } from '../maths';
import { aimOf, type ShooterView, snapStriker, strikerPoint, strokeOf } from '../shooter-view';
import { labels } from '../text/labels';
import { useBoardInput } from './listeners';
import { KeyboardHelp, MoveButton } from './Overlays';
import { strikerInput, type StrikerState } from './striker-controls';

/** A storage key. Once the player has made a stroke, the demonstration of the pull is left out. */
const HAS_SHOT = 'carrom-has-shot';

interface StrokeInputProps {
  board: HTMLElement;
  shooterView: ShooterView;
  colour: Colour;
  guided: boolean;
  hint?: Stroke;
  onStrike: (stroke: Stroke) => void;
}

/** The striker's place or aim in words, for the keyboard and screen readers. */
function describe({ x, aim }: StrikerState, guide?: AimingGuide): string {
  const text = labels();
  const mm = Math.round(x);
  if (!aim) return text.strikerAt(mm === 0 ? undefined : text.across(mm));
  const bearing = Math.round(degrees(aim.bearing) * 10) / 10;
  const parts = [text.bearing(bearing), text.power(Math.round(aim.power * 100))];
  if (guide?.struck) parts.push(text.hits[guide.struck.piece.kind]);
  else if (guide) parts.push(guide.drops ? text.drops : text.hitsNothing);
  return parts.join(', ');
}

/** Lets the player slide the striker, aim it and shoot. */
export function StrokeInput({
  board,
  shooterView,
  colour,
  guided,
  hint,
  onStrike,
}: StrokeInputProps): VNode {
  const [striker, setStriker] = useState<StrikerState>({ x: snapStriker(shooterView, 0) });
  const [needsDemo, setNeedsDemo] = useState(() => readEntry(HAS_SHOT, v.boolean()) !== true);
  const { x, aim, pullLine, sliding } = striker;
  const hinted = useMemo(() => hint && { x: hint.x, aim: aimOf(hint) }, [hint]);
  const asHinted = striker === hinted;

  function strike(stroke: Stroke): void {
    writeEntry(HAS_SHOT, true);
    onStrike(stroke);
  }

  useBoardInput(
    board,
    strikerInput({
      shooterView,
      striker,
      onChange: setStriker,
      onStrike: (from, aimed) =>
        strike(hint && aimed === hinted?.aim ? hint : strokeOf(from, aimed)),
      onIdlePress: () => setNeedsDemo(true),
    }),
  );
  useLayoutEffect(() => {
    if (hinted) setStriker(hinted);
  }, [hinted]);

  const guide =
    guided && aim ? buildGuide(shooterView.pieces, shooterView.edge, strokeOf(x, aim)) : undefined;
  const idle = !pullLine && !sliding;
  const showsDemo = needsDemo && idle && !aim && !hint;
  const grip = strikerPoint(shooterView, x);
  return (
    <>
      <Layer underPieces>
        <SliderRail shooterView={shooterView} x={x} colour={colour} sliding={sliding} />
        {pullLine && <PullLine {...pullLine} />}
        {aim && <PowerGauge shooterView={shooterView} x={x} aim={aim} />}
      </Layer>
      <Layer>
        {hint && (
          <g class="carrom-hint">
            <GuideLines guide={buildGuide(shooterView.pieces, shooterView.edge, hint)} />
          </g>
        )}
        {guide && !asHinted && <GuideLines guide={guide} />}
        <Striker shooterView={shooterView} x={x} />
        {showsDemo && <PullDemo shooterView={shooterView} x={x} />}
      </Layer>
      <div
        class="carrom-grip"
        style={{
          left: `${50 + (50 * grip.x) / HALF_BOARD}%`,
          top: `${50 - (50 * grip.y) / HALF_BOARD}%`,
        }}
      />
      {showsDemo && (
        <p class="carrom-note carrom-advice">
          <strong>{labels().pull}</strong> <span>{labels().pullAnywhere}</span>
        </p>
      )}
      {hint && idle && (
        <MoveButton
          board={board}
          place={shooterView.edge === 2 ? 'near' : 'far'}
          onPress={() => strike(hint)}
        >
          {labels().playHint}
        </MoveButton>
      )}
      <KeyboardHelp
        state={idle ? describe(striker, guide) : ''}
        legend={aim && idle ? labels().aimingKeys : labels().slidingKeys}
      />
    </>
  );
}
