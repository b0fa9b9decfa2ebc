import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useDebugFlag } from '../debug/DebugDock';
import { text as debugText } from '../debug/text';
import { useGame } from '../games/context';
import { botLevelsOf } from '../games/contract';
import { RulesDialog } from '../games/RulesDialog';
import type { Session } from '../session/session';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Icon, IconButton, type IconName } from '../ui/Icon';
import { Settings } from '../ui/Settings';
import { ShareLink } from '../ui/ShareLink';
import { text as common } from '../ui/text';
import { ContinueDialog } from './ContinueDialog';
import { download, downloadRecord } from './downloads';
import { positionLink } from './from-position';
import { text } from './text';

export interface MenuItem {
  icon: IconName;
  label: string;
  run: () => void;
  /** It goes under "More". */
  isRare?: boolean;
}

function Fold({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <details name="menu">
      <summary class="button">
        <Icon name="forward" />
        {label}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** The menu button of a match. `items` come first, before the entries that every match has. */
export function Menu({ session, items }: { session: Session; items: MenuItem[] }): VNode {
  const game = useGame();
  const { card } = game;
  const { moveList } = game.view;
  const [open, setOpen] = useState<'menu' | 'rules' | 'link' | 'continue'>();
  const [debugging, setDebugging] = useDebugFlag();
  const close = (): void => setOpen(undefined);

  const link = open && positionLink(session, game);
  // The panel shows all that the session holds, which on one device is every hand.
  const offersPanel = debugging || session.knowsAll || session.wholeState?.() === undefined;
  const offersBot = session.knowsAll && botLevelsOf(card).length > 0;

  const steps = () => session.visibleRecord().steps;
  const entry = (icon: IconName, label: string, run: () => void): VNode => (
    <Button
      key={label}
      icon={icon}
      label={label}
      onClick={() => {
        close();
        run();
      }}
    />
  );
  const entries = (some: MenuItem[]) => some.map(({ icon, label, run }) => entry(icon, label, run));

  return (
    <>
      <IconButton icon="menu" label={text().menu} onClick={() => setOpen('menu')} />
      {open === 'menu' && (
        <Dialog title={text().menu} onClose={close}>
          <div class="menu-group">
            {entries(items.filter(({ isRare }) => !isRare))}
            {card.hasRules && entry('book', common().rules, () => setOpen('rules'))}
            {offersBot && entry('bot', text().continueWithBot, () => setOpen('continue'))}
          </div>
          <div class="menu-folds">
            <Fold label={common().settings}>
              <Settings />
            </Fold>
            <Fold label={text().more}>
              <div class="menu-group">
                {entries(items.filter(({ isRare }) => isRare))}
                {link && entry('link', text().positionLink, () => setOpen('link'))}
                {entry('download', text().downloadRecord, () => downloadRecord(session))}
                {moveList &&
                  moveList.canWrite?.(steps()) !== false &&
                  entry('download', text().downloadMoves, () =>
                    download(card.name, 'txt', moveList.write(steps())),
                  )}
                {offersPanel &&
                  entry('debug', debugText()[debugging ? 'close' : 'panel'], () =>
                    setDebugging(!debugging),
                  )}
              </div>
            </Fold>
          </div>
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
