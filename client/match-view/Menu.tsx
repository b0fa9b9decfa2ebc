import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useDebugFlag } from '../debug/DebugDock';
import { text as debugText } from '../debug/text';
import { useGame, type LoadedGame } from '../games/context';
import { botLevelsOf } from '../games/contract';
import { RulesDialog } from '../games/RulesDialog';
import type { Session } from '../session/session';
import { Dialog } from '../ui/Dialog';
import { Icon, IconButton, type IconName } from '../ui/Icon';
import { Settings } from '../ui/Settings';
import { ShareLink } from '../ui/ShareLink';
import { text as common } from '../ui/text';
import { ContinueDialog } from './ContinueDialog';
import { downloadMoveList, downloadRecord } from './downloads';
import { positionLink } from './from-position';
import { text } from './text';

export interface MenuItem {
  icon: IconName;
  label: string;
  run: () => void;
}

function downloadItems(session: Session, { view: { moveList } }: LoadedGame): MenuItem[] {
  const items: MenuItem[] = [
    { icon: 'download', label: text().downloadRecord, run: () => downloadRecord(session) },
  ];
  if (moveList && moveList.canWrite?.(session.visibleRecord().steps) !== false) {
    const run = (): void => downloadMoveList(session, moveList);
    items.push({ icon: 'download', label: text().downloadMoves, run });
  }
  return items;
}

/** The menu button of a match. `items` come first, before the entries that every match has. */
export function Menu({ session, items }: { session: Session; items: MenuItem[] }): VNode {
  const game = useGame();
  const [open, setOpen] = useState<'menu' | 'rules' | 'link' | 'continue'>();
  const [debugging, setDebugging] = useDebugFlag();
  const close = (): void => setOpen(undefined);

  const link = open && positionLink(session, game);

  const rulesItems: MenuItem[] = !game.card.hasRules
    ? []
    : [{ icon: 'book', label: common().rules, run: () => setOpen('rules') }];
  // The panel shows all that the session holds, which on one device is every hand.
  const wouldTellSecrets = !session.knowsAll && session.wholeState?.() !== undefined;
  const debugItem: MenuItem = {
    icon: 'debug',
    label: debugging ? debugText().close : debugText().panel,
    run: () => setDebugging(!debugging),
  };
  const positionItems: MenuItem[] = [];
  if (session.knowsAll && botLevelsOf(game.card).length > 0) {
    positionItems.push({
      icon: 'bot',
      label: text().continueWithBot,
      run: () => setOpen('continue'),
    });
  }
  if (link)
    positionItems.push({ icon: 'link', label: text().positionLink, run: () => setOpen('link') });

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
            ...rulesItems,
            ...downloadItems(session, game),
            ...(debugging || !wouldTellSecrets ? [debugItem] : []),
          ])}
          {positionItems.length > 0 && (
            <>
              <h3 class="menu-heading">{text().thisPosition}</h3>
              {group(positionItems)}
            </>
          )}
          <Settings />
        </Dialog>
      )}
      {open === 'rules' && <RulesDialog view={game.view} onClose={close} />}
      {open === 'continue' && <ContinueDialog session={session} onClose={close} />}
      {open === 'link' && link && (
        <Dialog title={text().positionLink} onClose={close}>
          {link.isEarlier && <p>{text().linksEarlier}</p>}
          {link.part && <p>{text().linksPart(link.part)}</p>}
          <ShareLink url={location.origin + link.path} label={text().positionLink} />
        </Dialog>
      )}
    </>
  );
}
