// The page of `tavolo dev`. It draws what cli/dev sends it, and holds none of the author's code.

import '../ui/tokens.css';
import '../ui/base.css';
import '../ui/controls.css';
import './workbench.css';
import { effect } from '@preact/signals';
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ViewerID, WorkbenchState, WorkbenchWindow } from '../../protocol/workbench';
import type { WrittenPosition } from '../../protocol/match-file';
import { theme } from '../ui/theme';
import { connect, openFile, send, state } from './connection';
import { Invite } from './Invite';
import { Notices } from './Notices';
import { Steps } from './Steps';
import { Toolbar, zoom } from './Toolbar';
import { ViewerCard } from './ViewerCard';
import { WholeState } from './WholeState';

function Panes({ game, match, viewers, version, guestOrigins }: WorkbenchState): VNode | null {
  const [debuggedID, debug] = useState<ViewerID>();
  const [fillingID, fill] = useState<ViewerID>();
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
              isFilling={viewer.id === fillingID}
              onFill={(on) => fill(on ? viewer.id : undefined)}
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

function Workbench(): VNode {
  const current = state.value;
  return (
    <div class="workbench">
      {current && <Toolbar {...current} />}
      <Notices {...current} />
      {current && <Panes {...current} />}
    </div>
  );
}

effect(() => {
  const frames = [...document.querySelectorAll('iframe')].map((frame) => frame.contentDocument);
  document.documentElement.dataset.theme = theme.value;
  for (const framed of frames) framed?.documentElement.setAttribute('data-theme', theme.value);
});

effect(() => {
  const name = state.value?.game?.name;
  if (name) document.title = `${name} · Tavolo workbench`;
});

// The debug panel in a seat's frame saves and restores the whole state, which only this page has.
(window as WorkbenchWindow).positions = {
  save: () => state.peek()!.match!.state!,
  restore: (position) => send({ type: 'edit', position: position as WrittenPosition }),
};

// A file that is dropped on the page is opened.
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
});

connect();
render(<Workbench />, document.body);
