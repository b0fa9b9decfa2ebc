// Free practice: any layout, played on or retried at will.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { KINDS, type Piece, type PieceKind } from '../../../../games/carrom/geometry';
import { canAdd, newPiece, parseLayout } from '../../../../games/carrom/practice/layout';
import { rack } from '../../../../games/carrom/rack';
import { Dialog } from '../../../ui/Dialog';
import { IconButton } from '../../../ui/Icon';
import { ShareLink } from '../../../ui/ShareLink';
import { text as common } from '../../../ui/text';
import { useTimeout } from '../../../ui/timers';
import { BadLink } from '../../practice/links';
import { Action, Screen } from '../../practice/Screen';
import { Disc } from '../drawing/Disc';
import { problemText } from '../text/problems';
import { Arranger } from './Arranger';
import { backToOverview, freePath } from './paths';
import { loadLayout, saveLayout } from './progress';
import { isBusy, type PracticeState, usePractice } from './use-practice';
import { obstacleText, Retry, PracticeBoard } from './PracticeBoard';
import { strokeText, text } from './text';

/** Browsers limit how often the address may change, so a drag is stored once it pauses. */
const SAVE_DELAY_MS = 400;

function AddIcon({ kind }: { kind: PieceKind }): VNode {
  return (
    <svg width="34" height="24" viewBox="-34 -18 52 38" aria-hidden="true">
      <path d="M-33 0h14m-7-7v14" stroke="currentcolor" stroke-width="3" />
      <Disc kind={kind} x={0} y={0} />
    </svg>
  );
}

function playingText(practice: PracticeState): string {
  const { activity, pieces } = practice;
  if (activity.is === 'stopped') return strokeText(activity.played);
  return pieces.length === 0 ? text().emptyTable : text().freeTask;
}

function FreePractice({ first }: { first: Piece[] }): VNode {
  const practice = usePractice(() => first);
  const { pieces, last } = practice;
  /** The layout as it was arranged, before any stroke. */
  const [layout, setLayout] = useState(first);
  const [arranging, setArranging] = useState(false);
  const [selected, setSelected] = useState<number>();
  const [linkOpen, setLinkOpen] = useState(false);
  /** Once the last piece has dropped, "Show me" is about the stroke that did it. */
  const subject = pieces.length === 0 && last ? last.before : pieces;

  useTimeout(layout !== first && layout, SAVE_DELAY_MS, () =>
    history.replaceState(history.state, '', freePath(layout)),
  );

  function arrange(changed: Piece[]): void {
    practice.set(changed);
    setLayout(changed);
    saveLayout(changed);
  }

  function startArranging(): void {
    practice.set(pieces);
    setSelected(pieces.at(0)?.id);
    setArranging(true);
  }

  function add(kind: PieceKind): void {
    const piece = newPiece(pieces, kind);
    arrange([...pieces, piece]);
    setSelected(piece.id);
  }

  function replace(others: Piece[]): void {
    arrange(others);
    setSelected(others.at(-1)?.id);
  }

  const remove = (): void => replace(pieces.filter(({ id }) => id !== selected));

  const arrangingParts = {
    status: text().arrangeTask,
    tools: (
      <>
        <button type="button" class="button quiet" onClick={() => replace(rack(0))}>
          {text().rack}
        </button>
        <button type="button" class="button quiet" onClick={() => replace([])}>
          {text().clear}
        </button>
      </>
    ),
    actions: (
      <>
        {KINDS.map((kind) => (
          <Action
            key={kind}
            icon={<AddIcon kind={kind} />}
            label={text().add[kind]}
            compact
            onPress={canAdd(pieces, kind) && (() => add(kind))}
          />
        ))}
        <Action
          icon="close"
          label={text().remove}
          compact
          onPress={selected !== undefined && remove}
        />
      </>
    ),
  };

  const playingParts = {
    status: playingText(practice),
    tools: (
      <>
        <IconButton icon="again" label={text().reset} onClick={() => practice.set(layout)} />
        <IconButton icon="link" label={text().link} onClick={() => setLinkOpen(true)} />
      </>
    ),
    actions: (
      <>
        <Retry practice={practice} played={last} />
        <Action
          icon="hint"
          label={text().showMe}
          shortcut="S"
          onPress={
            !isBusy(practice) &&
            practice.hasRoom &&
            subject.length > 0 &&
            (() => practice.show(subject))
          }
        />
      </>
    ),
  };

  const { status, tools, actions } = arranging ? arrangingParts : playingParts;
  return (
    <>
      <Screen
        back={backToOverview()}
        title={text().free}
        tools={tools}
        status={obstacleText(practice) ?? status}
        actions={
          <>
            {actions}
            <Action
              icon={arranging ? 'forward' : <MoveIcon />}
              label={arranging ? common().done : text().arrange}
              shortcut="A"
              leadsToMove={arranging}
              primary={arranging}
              onPress={arranging ? () => setArranging(false) : startArranging}
            />
          </>
        }
      >
        <PracticeBoard practice={practice} open={!arranging}>
          {arranging && (
            <Arranger
              pieces={pieces}
              selected={selected}
              onSelect={setSelected}
              onChange={arrange}
              onRemove={remove}
            />
          )}
        </PracticeBoard>
      </Screen>
      {linkOpen && (
        <Dialog title={text().link} onClose={() => setLinkOpen(false)}>
          <ShareLink url={location.origin + freePath(layout)} label={text().link} />
        </Dialog>
      )}
    </>
  );
}

function MoveIcon(): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3" />
    </svg>
  );
}

/** Opens the layout of a link, or else the one last arranged. */
export function Free({ layout }: { layout?: string }): VNode {
  const [parsed] = useState(() =>
    layout === undefined ? { value: loadLayout() } : parseLayout(layout),
  );
  if ('value' in parsed) return <FreePractice first={parsed.value} />;
  return (
    <BadLink
      title={text().badLayout}
      detail={problemText()(parsed.error)}
      href={freePath()}
      label={text().free}
    />
  );
}
