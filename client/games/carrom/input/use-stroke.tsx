import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { colourOf } from '../../../../games/carrom/board';
import type { AimingGuide } from '../../../../games/carrom/physics/guide';
import type { Stroke } from '../../../../games/carrom/striker';
import { Layer } from '../drawing/Layer';
import { FreeSpans, GuideLines, PowerGauge, PullDemo, PullLine, Striker } from '../drawing/Marks';
import { HALF_BOARD } from '../drawing/Surface';
import {
  aimOf,
  guideOf,
  poseOf,
  snapStriker,
  strikerPoint,
  type StrikerPose,
  strokeOf,
} from '../shooter-view';
import { intentOfPose } from './intent';
import { BoardInput } from './listeners';
import { aimMode, modesUsed, noteModeUsed } from './mode';
import { pressToPull } from './pull';
import { onScreen, type StrikerControls, strikerKeys, type StrikerState } from './striker';
import { StrokeControls } from './StrokeControls';
import { describePose, text } from './text';
import { KeyboardHelp, type Turn, type TurnParts, useStateFor } from './turn';
import { pressToAim } from './set-gestures';

interface AimingProps {
  controls: StrikerControls;
  guide?: AimingGuide;
  hint?: Stroke;
}

/** The table on a shooter's turn: the striker with its guide. */
function Aiming({ controls, guide, hint }: AimingProps): VNode {
  const { shooterView, striker } = controls;
  const { x, aim, pullLine, held } = striker;
  const mode = aimMode();
  const showsPull = mode === 'pull' && !modesUsed.value.includes(mode) && !held && !aim && !hint;
  const grip = strikerPoint(shooterView, x);
  return (
    <>
      <Layer underPieces>
        <FreeSpans {...shooterView} sliding={held === 'striker'} />
        {pullLine && <PullLine {...pullLine} />}
        {aim && <PowerGauge shooterView={shooterView} x={x} aim={aim} />}
      </Layer>
      <Layer>
        {hint && (
          <g class="carrom-hint">
            <GuideLines guide={guideOf(shooterView, hint)} />
          </g>
        )}
        {guide && !(hint && isSetFor(striker, hint)) && <GuideLines guide={guide} />}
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
    </>
  );
}

function isSetFor({ x, aim }: StrikerPose, stroke: Stroke): boolean {
  const { bearing, power } = aimOf(stroke);
  return x === stroke.x && aim?.bearing === bearing && aim.power === power;
}

/** The input for a stroke. Out of turn its controls stay, to keep their room. */
export function useStroke(turn: Turn): TurnParts {
  const { G, board, shooterView, kept, key, takesInput, onMove, onIntent, onCancel } = turn;
  const [striker, setStriker] = useStateFor<StrikerState>(key + JSON.stringify(kept), () =>
    kept ? poseOf(kept) : { x: snapStriker(shooterView, 0) },
  );
  const hint = turn.hint?.name === 'strike' ? (turn.hint.args[0] as Stroke) : undefined;
  const hinted = useMemo(() => hint && poseOf(hint), [hint]);
  useLayoutEffect(() => hinted && setStriker(hinted), [hinted, key]);

  const strike = (stroke: Stroke): void => onMove({ name: 'strike', args: [stroke] });
  const controls: StrikerControls = {
    shooterView,
    striker,
    onChange(next) {
      onCancel?.();
      setStriker(next);
      onIntent?.(intentOfPose(next));
    },
    onStrike(x, aim) {
      noteModeUsed();
      // It stays in view if it waits to be confirmed.
      setStriker({ x, aim });
      // A stroke that was not adjusted is played as it came, without rounding.
      const unchanged = [hint, kept].find((stroke) => stroke && isSetFor({ x, aim }, stroke));
      strike(unchanged ?? strokeOf(x, aim));
    },
  };
  const { x, aim, held } = striker;
  const press = aimMode() === 'set' ? pressToAim : pressToPull;
  const strip = (
    <StrokeControls
      turnKey={takesInput ? key : undefined}
      board={board}
      controls={controls}
      colour={G.rules === 'points' ? undefined : colourOf(G, G.shooter)}
      hasKept={kept !== undefined}
      onHint={hint && (() => strike(hint))}
    />
  );
  if (!takesInput) return { controls: strip };
  const guide = G.guide && aim ? guideOf(shooterView, strokeOf(x, aim)) : undefined;
  return {
    input: (
      <BoardInput
        key={key}
        board={board}
        press={(pointer) => press(pointer, controls)}
        keys={strikerKeys(controls)}
      />
    ),
    onTable: <Aiming controls={controls} guide={guide} hint={hint} />,
    controls: strip,
    help: (
      <KeyboardHelp
        state={held ? '' : describePose(onScreen(shooterView, striker), guide)}
        legend={aim && !held ? text().aimingKeys : text().slidingKeys}
      />
    ),
  };
}
