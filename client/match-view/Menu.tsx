import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import type { Setup } from '../games/contract';
import { useDebugFlag } from '../debug/flag';
import { preferencesOf } from '../storage/preferences';
import { savedGamePath, saveNewGame } from '../storage/saved-games';
import { download, writeRecord } from '../records/write';
import { RulesDialog } from '../games/RulesDialog';
import { Dialog } from '../ui/Dialog';
import { Icon, IconButton, type IconName } from '../ui/Icon';
import { Settings } from '../ui/Settings';
import { ShareLink } from '../ui/ShareLink';
import { text as common } from '../ui/text';
import type { Match } from '../session/session';
import { text } from './text';

export interface MenuItem {
  icon: IconName;
  label: string;
  run: () => void;
}

function positionLink({ card, view, timeline }: Match, setupData: Setup = {}): string {
  const { G, ctx } = timeline.step.value;
  const query = new URLSearchParams({ players: `${ctx.numPlayers}` });
  for (const { field } of card.options()) {
    if (field in setupData) query.set(field, String(setupData[field]));
  }
  query.set('position', view.writePosition(G));
  return `${location.origin}/play/${card.name}?${query}`;
}

/** Saves the match up to the position shown as a new local game, and returns its path. */
function branchOff(match: Match, opponent: 'bot' | 'nobody'): string {
  const shown = match.timeline.steps.value.slice(0, match.timeline.at.value + 1);
  // A finished game cannot go on, so the branch starts just before its end.
  const steps = shown.filter((step, index) => index === 0 || step.ctx.gameover === undefined);
  const person =
    match.mine.length === 1 ? match.mine[0] : steps[steps.length - 1].ctx.currentPlayer;
  const { level } = preferencesOf(match.card);
  const players = match.players.map((_, seat) =>
    opponent === 'bot' && `${seat}` !== person ? { bot: level } : {},
  );
  return savedGamePath(saveNewGame({ record: { ...match.record(), players, steps } }));
}

function recordItems(match: Match): MenuItem[] {
  const { moveList } = match.view;
  const name = `${match.card.name}-${new Date().toISOString().slice(0, 10)}`;
  const items: MenuItem[] = [
    {
      icon: 'download',
      label: text().downloadRecord,
      run: () => download(`${name}.json`, writeRecord(match.record())),
    },
  ];
  if (moveList) {
    const run = (): void => download(`${name}.txt`, moveList.write(match.record().steps));
    items.push({ icon: 'download', label: text().downloadMoves, run });
  }
  return items;
}

/** The menu button of a match. `items` are those of its kind of match, and come first. */
export function Menu({ match, items }: { match: Match; items: MenuItem[] }): VNode {
  const [open, setOpen] = useState<'menu' | 'rules' | 'link'>();
  const [debugging, setDebugging] = useDebugFlag();
  const { route } = useLocation();
  const close = (): void => setOpen(undefined);

  const group = (entries: MenuItem[]): VNode => (
    <div class="menu-group">
      {entries.map(({ icon, label, run }) => (
        <button
          key={label}
          type="button"
          class="button"
          onClick={() => {
            close();
            run();
          }}
        >
          <Icon name={icon} />
          {label}
        </button>
      ))}
    </div>
  );

  return (
    <>
      <IconButton icon="menu" label={text().menu} onClick={() => setOpen('menu')} />
      {open === 'menu' && (
        <Dialog title={text().menu} onClose={close}>
          {group([
            ...items,
            { icon: 'book', label: common().rules, run: () => setOpen('rules') },
            ...recordItems(match),
            {
              icon: 'debug',
              label: debugging ? text().closeDebugPanel : text().debugPanel,
              run: () => setDebugging(!debugging),
            },
          ])}
          <h3 class="menu-heading">{text().thisPosition}</h3>
          {group([
            {
              icon: 'bot',
              label: text().continueWithBot,
              run: () => route(branchOff(match, 'bot')),
            },
            {
              icon: 'debug',
              label: text().debugPosition,
              run: () => route(`${branchOff(match, 'nobody')}&debug`),
            },
            { icon: 'link', label: text().positionLink, run: () => setOpen('link') },
          ])}
          <Settings />
        </Dialog>
      )}
      {open === 'rules' && <RulesDialog view={match.view} onClose={close} />}
      {open === 'link' && (
        <Dialog title={text().positionLink} onClose={close}>
          <ShareLink
            url={positionLink(match, match.record().setupData as Setup | undefined)}
            label={text().positionLink}
          />
        </Dialog>
      )}
    </>
  );
}
