import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { statusOf, type Status } from '../../match-view/status';
import { Table } from '../../match-view/MatchView';
import { IconButton } from '../../ui/Icon';
import { newRecord } from '../../session/engine';
import type { LocalMatch } from '../../session/local-session';
import { savedGamePath, saveNewGame } from '../../storage/saved-games';
import { text } from './text';

function noteOf(match: LocalMatch): Partial<Status> | undefined {
  const trouble = match.trouble.value;
  const hint = match.hint.value;
  if (trouble === 'bot') return { headline: text().botFailed, detail: text().botFailedWhy };
  if (match.timeline.lookingBack.value) return undefined;
  if (hint === 'seeking') return { detail: text().seeking };
  if (hint) return { detail: text().hinted };
  // Said once, at the start, where it hides no move.
  if (trouble === 'unsaved' && match.timeline.at.value === 0) return { detail: text().unsaved };
  return undefined;
}

export function LocalTable({ match }: { match: LocalMatch }): VNode {
  const { route } = useLocation();
  const { kind } = statusOf(match);
  const hint = match.hint.value;

  function newGame(): void {
    route(savedGamePath(saveNewGame({ record: newRecord(match.view.game, match.record()) })));
  }

  function action(): VNode | undefined {
    const [label, run] =
      match.trouble.value === 'bot'
        ? [text().retry, () => match.wakeBot()]
        : [text().playAgain, newGame];
    if (match.trouble.value !== 'bot' && kind !== 'over') return undefined;
    return (
      <button type="button" class="button primary small" onClick={run}>
        {label}
      </button>
    );
  }

  if (!match.ready) return <Table match={match} menu={[]} />;
  return (
    <Table
      match={match}
      menu={[{ icon: 'again', label: text().newGame, run: newGame }]}
      hint={hint === 'seeking' ? undefined : hint}
      status={noteOf(match)}
      actions={action()}
      tools={
        <>
          <IconButton
            icon="undo"
            label={text().undo}
            disabled={!match.canUndo}
            onClick={() => match.undo()}
          />
          <IconButton
            icon="hint"
            label={text().hint}
            disabled={kind !== 'mine' || hint !== undefined}
            onClick={() => match.seekHint()}
          />
        </>
      }
    />
  );
}
