// The state that the three kinds of practice share: the pieces, the last stroke, and what is under way.

import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Carrom } from '../../../../games/carrom/game';
import type { Piece } from '../../../../games/carrom/geometry';
import type { Skill } from '../../../../games/carrom/practice/drill';
import { spansAmong } from '../../../../games/carrom/practice/layout';
import { type Played, playAmong } from '../../../../games/carrom/practice/play';
import type { Stroke } from '../../../../games/carrom/striker';
import { connectWorker } from '../../../web-worker';
import type { MovingStroke } from '../Pieces';
import { isRunningMatch } from './running-match';
import type { ShowCalls } from './show.worker';

/** The pause after the pieces stop, in which the striker is lifted. */
const PAUSE_MS = 300;

type Activity =
  /** The table was just set, or a stroke was taken back. */
  | { is: 'ready' }
  | { is: 'thinking'; skill?: Skill }
  /** "Show me" could not run. */
  | { is: 'failed' }
  /** "Show me" was asked about the player's own running match. */
  | { is: 'refused' }
  | ({ is: 'moving'; played: Played } & MovingStroke)
  | { is: 'stopped'; played: Played };

interface Snapshot {
  /** At rest. While a stroke plays out, they are as they were before it. */
  pieces: Piece[];
  activity: Activity;
  /** The stroke whose paths are drawn. */
  last?: Played;
  /** The stroke that was taken back, for which the striker is set. */
  kept?: Stroke;
}

export interface PracticeState extends Snapshot {
  /** Whether the striker has a place on the baseline. */
  hasRoom: boolean;
  strike: (stroke: Stroke) => void;
  /** Has the bot play among `pieces`. */
  show: (pieces: Piece[], skill?: Skill) => void;
  /** Puts the pieces and the striker back as they were for `played`, and draws its paths. */
  retry: (played: Played) => void;
  /** Starts afresh. */
  set: (pieces: Piece[]) => void;
}

/** `onStroke` is called at the flick, so that leaving during the playout takes nothing back. */
export function usePractice(
  first: () => Piece[],
  onStroke?: (played: Played, byBot: boolean) => void,
): PracticeState {
  const [state, setState] = useState<Snapshot>(() => ({
    pieces: first(),
    activity: { is: 'ready' },
  }));
  const { pieces, activity } = state;

  function play(stroke: Stroke, byBot: boolean): void {
    const played = playAmong(pieces, stroke);
    const startsAt = performance.now() + (byBot ? (Carrom.table?.windUpMs ?? 0) : 0);
    const seconds = (played.ms + PAUSE_MS) / 1000;
    const moving = { stroke, after: played.after, racked: false, seconds, startsAt };
    setState({ pieces, last: played, activity: { is: 'moving', played, ...moving } });
    onStroke?.(played, byBot);
  }

  useEffect(() => {
    if (activity.is !== 'moving') return undefined;
    const { played, startsAt } = activity;
    const timer = setTimeout(
      () => setState({ pieces: played.after, last: played, activity: { is: 'stopped', played } }),
      startsAt + played.ms + PAUSE_MS - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [activity]);

  useLayoutEffect(() => {
    if (activity.is !== 'thinking') return undefined;
    const search = connectWorker<ShowCalls>(
      () => new Worker(new URL('./show.worker.ts', import.meta.url), { type: 'module' }),
    );
    search.strokeToShow(pieces, activity.skill).then(
      (stroke) => play(stroke, true),
      () => setState({ pieces, activity: { is: 'failed' } }),
    );
    return () => search.stop();
  }, [activity]);

  return {
    ...state,
    hasRoom: spansAmong(pieces).length > 0,
    strike: (stroke) => play(stroke, false),
    show: (among, skill) =>
      setState({
        pieces: among,
        activity: isRunningMatch(among) ? { is: 'refused' } : { is: 'thinking', skill },
      }),
    retry: (played) =>
      setState({
        pieces: played.before,
        last: played,
        kept: played.stroke,
        activity: { is: 'ready' },
      }),
    set: (layout) => setState({ pieces: layout, activity: { is: 'ready' } }),
  };
}

export function isBusy({ activity }: PracticeState): boolean {
  return activity.is === 'moving' || activity.is === 'thinking';
}
