import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ViewerID, WorkbenchState } from '../../protocol/workbench';
import { state } from './connection';
import { Invite } from './Invite';
import { Notices } from './Notices';
import { Steps } from './Steps';
import { Toolbar, zoom } from './Toolbar';
import { ViewerCard } from './ViewerCard';
import { WholeState } from './WholeState';

function Panes({ game, match, viewers, version, guestOrigins }: WorkbenchState): VNode | null {
  const [debuggedID, debug] = useState<ViewerID>();
  const [invitedID, invite] = useState<ViewerID>();
  if (!game || !match) return null;

  const ctx = match.state?.ctx;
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
              isDebugged={viewer.id === debuggedID}
              onDebug={(on) => debug(on ? viewer.id : undefined)}
              onInvite={() => invite(viewer.id)}
            />
          ))}
      </div>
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
