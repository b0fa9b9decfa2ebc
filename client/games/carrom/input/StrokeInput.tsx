import type { VNode } from 'preact';
import type { AimingGuide } from '../../../../games/carrom/physics/guide';
import { GuideLines, PullDemo, PullLine } from '../drawing/Guides';
import { Layer } from '../drawing/Layer';
import { FreeSpans, PowerGauge, Striker } from '../drawing/Striker';
import { HALF_BOARD } from '../drawing/Surface';
import { guideOf, strikerPoint, strokeOf } from '../shooter-view';
import { labels } from '../text/labels';
import { describePose } from './describe';
import { strikerKeys } from './keys';
import { useBoardInput } from './listeners';
import { aimMode, modesUsed } from './mode';
import { KeyboardHelp } from './Overlays';
import { pressToPull } from './pull-gestures';
import { pressToAim } from './set-gestures';
import { onScreen } from './slide';
import type { StrikerControls } from './striker-state';

interface StrokeInputProps {
  board: HTMLElement;
  controls: StrikerControls;
  guided: boolean;
  /** The guide of the hint, and whether the striker is still set as the hint says. */
  hint?: { guide: AimingGuide; followed: boolean };
}

/** The table on a shooter's turn: the striker with its guide, and the pointer and keys that set it. */
export function StrokeInput({ board, controls, guided, hint }: StrokeInputProps): VNode {
  const { shooterView, striker } = controls;
  const { x, aim, pullLine, held } = striker;
  const mode = aimMode.value;
  useBoardInput(board, {
    press: (pointer) => (mode === 'set' ? pressToAim : pressToPull)(pointer, controls),
    keys: strikerKeys(controls),
  });

  const guide = guided && aim ? guideOf(shooterView, strokeOf(x, aim)) : undefined;
  const showsPull = mode === 'pull' && !modesUsed.value.includes(mode) && !held && !aim && !hint;
  const grip = strikerPoint(shooterView, x);
  return (
    <>
      <Layer underPieces>
        <FreeSpans shooterView={shooterView} sliding={held === 'striker'} />
        {pullLine && <PullLine {...pullLine} />}
        {aim && <PowerGauge shooterView={shooterView} x={x} aim={aim} />}
      </Layer>
      <Layer>
        {hint && (
          <g class="carrom-hint">
            <GuideLines guide={hint.guide} />
          </g>
        )}
        {guide && !hint?.followed && <GuideLines guide={guide} />}
        <Striker shooterView={shooterView} x={x} />
        {showsPull && <PullDemo shooterView={shooterView} x={x} />}
      </Layer>
      <div
        class="carrom-grip"
        style={{
          left: `${50 + (50 * grip.x) / HALF_BOARD}%`,
          top: `${50 - (50 * grip.y) / HALF_BOARD}%`,
        }}
      />
      <KeyboardHelp
        state={held ? '' : describePose(onScreen(shooterView, striker), guide)}
        legend={aim && !held ? labels().aimingKeys : labels().slidingKeys}
      />
    </>
  );
}
