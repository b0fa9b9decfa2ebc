import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ViewerID, ViewerSummary, WorkbenchState } from '../../protocol/workbench';
import { IconButton } from '../ui/Icon';
import { state, tryCommand } from './connection';
import { Invite } from './Invite';
import { Notices } from './Notices';
import { Steps } from './Steps';
import { Toolbar, zoom } from './Toolbar';
import { frameOf, onFrameMessage, post } from './viewer/messages';
import { ViewerCard } from './ViewerCard';
import { WholeState } from './WholeState';
import { nameOf } from './words';

interface PanelProps {
  viewer: ViewerSummary;
  version: string;
  onClose: () => void;
}

function DebugPanel({ viewer: { id, path }, version, onClose }: PanelProps): VNode {
  // A log entry that is pinned when the panel closes must not stay on the board.
  useEffect(() => () => post(frameOf(id), { type: 'preview', state: null }), [id]);
  return (
    <section class="pane panel" aria-label="Debug panel">
      <header class="row">
        <h2 class="grow">Debug panel: {nameOf(id).toLowerCase()}</h2>
        <IconButton icon="close" label="Close the debug panel" onClick={onClose} />
      </header>
      <iframe key={version + id} title="boardgame.io’s debug panel" src={`${path}?panel`} />
    </section>
  );
}

function Panes({ game, match, viewers, version, guestOrigins }: WorkbenchState): VNode | null {
  const [debuggedID, debug] = useState<ViewerID>();
  const [invitedID, invite] = useState<ViewerID>();
  useEffect(
    () =>
      onFrameMessage((message) => {
        if (message.type === 'debug') debug(message.viewer);
        if (message.type === 'fault') void tryCommand({ type: 'page-fault', fault: message.fault });
      }),
    [],
  );
  if (!game || !match) return null;

  const ctx = match.state?.ctx;
  const debugged = ctx && viewers.find(({ id }) => id === debuggedID);
  const invited = viewers.find(({ id }) => id === invitedID);
  return (
    <main>
      <div class="viewers" style={{ '--zoom': zoom.value / 100 }}>
        {ctx &&
          viewers.map((viewer) => (
            <ViewerCard
              key={viewer.id}
              viewer={viewer}
              ctx={ctx}
              botLevels={game.botLevels}
              version={version}
              isDebugged={viewer === debugged}
              onDebug={() => debug(viewer === debugged ? undefined : viewer.id)}
              onInvite={() => invite(viewer.id)}
            />
          ))}
      </div>
      {debugged && (
        <DebugPanel viewer={debugged} version={version} onClose={() => debug(undefined)} />
      )}
      <div class="inspector">
        <WholeState match={match} />
        <Steps match={match} />
      </div>
      {invited && (
        <Invite viewer={invited} origins={guestOrigins} onClose={() => invite(undefined)} />
      )}
    </main>
  );
}

export function Workbench(): VNode {
  const current = state.value;
  return (
    <div class="workbench">
      {current && <Toolbar {...current} />}
      <Notices {...current} />
      {current && <Panes {...current} />}
    </div>
  );
}
