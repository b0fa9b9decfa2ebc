import type { Ctx } from 'boardgame.io';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { traceStroke } from '../../../../games/carrom/physics/trace';
import { type Played, PRACTICE_PHYSICS, stateOf } from '../../../../games/carrom/practice/play';
import type { Stroke } from '../../../../games/carrom/striker';
import { Action } from '../../practice/Screen';
import { Board } from '../Board';
import { isBusy, type PracticeState } from './use-practice';
import { text } from './text';

// There is no match around this board, and it reads only `gameover` from `ctx`.
const PLAYING = {} as Ctx;
/** A board that is over shows no striker. */
const OVER = { gameover: true } as Ctx;

interface PracticeBoardProps {
  practice: PracticeState;
  /** Whether a stroke comes next. */
  open: boolean;
  /** Lies over the playing surface. */
  children?: ComponentChildren;
}

/** The practice table, on the board that matches use. */
export function PracticeBoard({ practice, open, children }: PracticeBoardProps): VNode {
  const { pieces, activity, last, kept, hasRoom } = practice;
  const G = useMemo(() => stateOf(pieces), [pieces]);
  const trails = useMemo(
    () => last && traceStroke(last.before, 0, last.stroke, PRACTICE_PHYSICS),
    [last],
  );
  return (
    <Board
      position={{ G, ctx: open && hasRoom ? PLAYING : OVER }}
      moving={activity.is === 'moving' ? activity : undefined}
      viewpoint="0"
      active={open && hasRoom && !isBusy(practice)}
      kept={kept}
      trails={trails}
      onMove={({ args }) => practice.strike(args[0] as Stroke)}
    >
      {children}
    </Board>
  );
}

/** What keeps the player from shooting, whatever the kind of practice. */
export function obstacleText({ activity, hasRoom }: PracticeState): string | undefined {
  if (activity.is === 'thinking') return text().thinking;
  if (activity.is === 'failed') return text().botFailed;
  if (activity.is === 'refused') return text().stillPlaying;
  return hasRoom ? undefined : text().noRoom;
}

/** Takes `played` back, also while its pieces still move. */
export function Retry({ practice, played }: { practice: PracticeState; played?: Played }): VNode {
  return (
    <Action
      icon="undo"
      label={text().retry}
      shortcut="R"
      leadsToMove
      primary
      onPress={played && (() => practice.retry(played))}
    />
  );
}
