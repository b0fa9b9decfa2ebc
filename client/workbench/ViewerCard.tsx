import type { Ctx } from 'boardgame.io';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { seatsToMove } from '../../games/traits';
import type { ViewerSummary } from '../../protocol/workbench';
import { IconButton } from '../ui/Icon';
import { send } from './connection';
import { FaultView } from './FaultView';
import { nameOf } from './words';

interface ViewerCardProps {
  viewer: ViewerSummary;
  ctx: Ctx;
  botLevels: number[];
  version: string;
  isDebugged: boolean;
  onDebug: (on: boolean) => void;
  isFilling: boolean;
  onFill: (on: boolean) => void;
  onInvite: () => void;
}

function PlayerSelect({ viewer, botLevels }: Pick<ViewerCardProps, 'viewer' | 'botLevels'>): VNode {
  return (
    <select
      class="input"
      aria-label={`Who plays seat ${viewer.id}`}
      title={botLevels.length === 0 ? 'A bot needs the game to have ai.enumerate' : undefined}
      disabled={botLevels.length === 0}
      value={viewer.bot ?? 0}
      onChange={({ currentTarget }) =>
        send({ type: 'bot', seat: viewer.id, level: Number(currentTarget.value) || null })
      }
    >
      <option value={0}>You</option>
      {botLevels.map((level) => (
        <option value={level}>{botLevels.length > 1 ? `Bot ${level}` : 'Bot'}</option>
      ))}
    </select>
  );
}

/** One seat or the spectator: its own page in a frame, with its controls and its last fault. */
export function ViewerCard(props: ViewerCardProps): VNode {
  const { viewer, ctx, version, isDebugged, onDebug, isFilling, onFill } = props;
  const { id, path, dropped, fault } = viewer;
  const name = nameOf(id);
  const isToMove = seatsToMove(ctx).includes(id);

  // The host closes a spectator's socket for good, so the page loads again once its view works.
  const isSentAway = id === 'spectator' && fault?.source === 'view';

  // A page that loaded without a connection would not have its seat's view, so it waits for one.
  const loaded = useRef(version);
  if (!dropped) loaded.current = version;

  // At this event the page's socket tries again, without waiting out its delay.
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    if (!dropped) frame.current!.contentWindow?.dispatchEvent(new Event('online'));
  }, [dropped]);

  return (
    <section
      class="pane viewer"
      aria-label={name}
      data-to-move={isToMove || undefined}
      data-filling={isFilling || undefined}
      data-debugged={isDebugged || undefined}
    >
      <header class="row">
        <h2>{name}</h2>
        <span class="grow truncate">
          {isToMove && <span class="turn">{ctx.activePlayers?.[id] ?? 'to move'}</span>}
        </span>
        {id !== 'spectator' && <PlayerSelect {...props} />}
        <span class="toggle" data-on={dropped || undefined}>
          <IconButton
            icon="link"
            label={dropped ? 'Restore the connection' : 'Drop the connection'}
            onClick={() => send({ type: 'drop', viewer: id, dropped: !dropped })}
          />
        </span>
        <IconButton icon="device" label="Open on a phone" onClick={props.onInvite} />
        <span class="toggle" data-on={isDebugged || undefined}>
          <IconButton icon="debug" label="Debug panel" onClick={() => onDebug(!isDebugged)} />
        </span>
        <span class="toggle" data-on={isFilling || undefined}>
          <IconButton icon="expand" label="Fill the window" onClick={() => onFill(!isFilling)} />
        </span>
      </header>
      {dropped && <p class="dropped">The connection is dropped.</p>}
      <div class="viewer-frame">
        <iframe
          key={`${loaded.current} ${isSentAway} ${isDebugged}`}
          ref={frame}
          title={`${name}’s view`}
          src={isDebugged ? `${path}?debug` : path}
          onClose={() => onDebug(false)}
        />
      </div>
      {fault && (
        <div class="strip bad" role="alert">
          <FaultView fault={fault} />
          <IconButton
            icon="close"
            label="Dismiss"
            onClick={() => send({ type: 'dismiss', viewer: id })}
          />
        </div>
      )}
    </section>
  );
}
