import { untracked, useSignalEffect } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { sidesOf, type Move } from '../../games/traits';
import { DebugDock } from '../debug/DebugDock';
import { useDebugFlag } from '../debug/flag';
import { wakeSound } from '../ui/sound';
import { Icon } from '../ui/Icon';
import { useTitle } from '../ui/Page';
import { text as common } from '../ui/text';
import type { Match } from '../session/session';
import { Menu, type MenuItem } from './Menu';
import { Replay } from './Replay';
import { pageVisible } from './screen';
import { SideBar } from './PlayerBar';
import { Standing } from './Standing';
import { statusOf, type Status } from './status';
import './layout.css';
import './parts.css';
import { text } from './text';

interface TableProps {
  match: Match;
  menu: MenuItem[];
  hint?: Move;
  /** Buttons beside the menu. */
  tools?: ComponentChildren;
  /** Says something more pressing than whose turn it is. */
  status?: Partial<Status>;
  /** Buttons beside the status: an offer's answers, a rematch. */
  actions?: ComponentChildren;
  /** Covers the board until the match can start. */
  overlay?: ComponentChildren;
  /** What stands at the end of a side's bar, such as its clock. */
  sideExtra?: (side: number) => ComponentChildren;
  /** The foot of the column beside the board. */
  children?: ComponentChildren;
}

/** Everything around a board, for any game and any kind of match. */
export function Table(props: TableProps): VNode {
  const { match, overlay, sideExtra } = props;
  const { card, view, timeline, mine } = match;
  const [debugging, setDebugging] = useDebugFlag();

  const preview = timeline.preview.value;
  const position = preview ?? timeline.step.value;
  const status = { ...statusOf(match), ...props.status };
  const viewpoint = mine[0] ?? '0';
  const lookingBack = timeline.lookingBack.value;
  const { gameover, currentPlayer } = timeline.latest.value.ctx;
  const awaited =
    match.ready &&
    timeline.caughtUp.value &&
    gameover === undefined &&
    mine.includes(currentPlayer);
  const active = awaited && !lookingBack && !preview;

  useTitle(awaited && mine.length === 1 ? `● ${text().yourTurn} · ${card.title}` : card.title);
  // Opening the audio device can block for 80 ms: better now than under the first move.
  useEffect(wakeSound, []);
  useSignalEffect(() => {
    const visible = pageVisible.value;
    untracked(() => timeline.setVisible(visible));
  });

  const sideBars = (place: 'near' | 'far'): VNode[] =>
    sidesOf(view.game, position.ctx.numPlayers).flatMap((seats, side) =>
      seats.includes(viewpoint) === (place === 'near') ? (
        <SideBar key={side} match={match} seats={seats} position={position} place={place}>
          {sideExtra?.(side)}
        </SideBar>
      ) : (
        []
      ),
    );

  return (
    <div class="match">
      <main class="table">
        <div class="table-top row">
          <a class="icon-button" href="/" aria-label={common().home} title={common().home}>
            <Icon name="back" />
          </a>
          <h1 class="grow truncate">{card.title}</h1>
          {props.tools}
          <Menu match={match} items={props.menu} />
        </div>
        <Standing match={match} position={position} viewpoint={viewpoint} />
        <div class="table-far">{sideBars('far')}</div>
        <div class="table-board">
          <div class="board-box" inert={Boolean(overlay)}>
            <view.Board
              position={position}
              playout={preview ? undefined : timeline.playout.value}
              viewpoint={viewpoint}
              active={active}
              hint={active ? props.hint : undefined}
              onMove={(move) => match.move(move)}
            />
          </div>
          {overlay && <div class="overlay card stack">{overlay}</div>}
        </div>
        <div class="table-near">{sideBars('near')}</div>
        <div class="status" data-kind={status.kind}>
          {/* Only what changed is read out; the key makes a repeated line count as changed. */}
          <p role="status" aria-atomic="false">
            <strong class="status-headline">{status.headline}</strong>{' '}
            <span key={timeline.at.value} class="status-detail">
              {status.detail}
            </span>
          </p>
          <div class="row">
            {lookingBack && gameover === undefined && !props.status ? (
              <button type="button" class="button small" onClick={() => timeline.go(Infinity)}>
                {text().backToGame}
              </button>
            ) : (
              props.actions
            )}
          </div>
        </div>
        <Replay match={match} />
        {props.children}
      </main>
      {debugging && <DebugDock match={match} onClose={() => setDebugging(false)} />}
    </div>
  );
}
