import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { readOutcome } from '../../../games/outcome';
import { winnersOf } from '../../../games/traits';
import { useDebugFlag } from '../../debug/DebugDock';
import { useGame } from '../../games/context';
import { botLevelsOf, type GameView } from '../../games/contract';
import { describeMatch } from '../../games/describe';
import { MatchView } from '../../match-view/MatchView';
import type { MenuItem } from '../../match-view/Menu';
import { nameOf } from '../../match-view/names';
import { ReviewLink } from '../../match-view/ReviewLink';
import { text as matchText } from '../../match-view/text';
import { useStatus, type Status } from '../../match-view/status';
import { StatusButton } from '../../match-view/StatusLine';
import { type MatchSetup, newRecord } from '../../session/engine';
import type { LocalSession } from '../../session/local-session';
import { leaveOffLadder } from '../../storage/ladder';
import { loadPreferences, savePreferences } from '../../storage/preferences';
import { saveNewGame, unsavedGames } from '../../storage/saved-games';
import { Button } from '../../ui/Button';
import { Confirm } from '../../ui/Confirm';
import { confirmsMoves } from '../../ui/ConfirmSetting';
import { IconButton } from '../../ui/Icon';
import { matchPath, reviewPath, savedGamePath } from '../../ui/paths';
import { explainRefusal } from '../../ui/refusals';
import { NamesDialog } from './names';
import { asNewGame, atLevel, nextLevel, withSidesSwapped } from './next-game';
import { text } from './text';
import { UnsavedWarning } from './UnsavedWarning';

function runningMatchStatus({ runningMatch, cursor }: LocalSession): Partial<Status> | undefined {
  if (!runningMatch.value || !cursor.atPresent.value) return undefined;
  return { headline: text().stillPlaying, detail: text().noEngine };
}

/** What the status line says of bots, refusals and hints, in place of its usual words. */
function statusOverride(session: LocalSession, view: GameView): Partial<Status> | undefined {
  const { refusal, cursor } = session;
  const { failed, stuck, seekingHint, hint } = session.bots;
  if (failed.value) return { headline: text().botFailed, detail: text().botFailedWhy };
  if (!cursor.atPresent.value) return undefined;
  if (stuck.value) return { headline: text().botStuck, detail: '' };
  // That the game is over, its result says better.
  if (refusal.value && refusal.value.code !== 'match-over')
    return { detail: explainRefusal(refusal.value) };
  if (session.runningMatch.value) return runningMatchStatus(session);
  if (seekingHint.value) return { detail: text().seeking };
  if (!hint) return undefined;
  const words = view.writeHint?.(hint, session.visible(cursor.step.value), session.viewer!);
  return { detail: words ? text().tryMove(words) : text().hinted };
}

/** Whether storage began to refuse the game a moment ago. Later, the status describes moves again. */
function useJustUnsaved({ history }: LocalSession, unsaved: boolean): boolean {
  const { length } = history.steps.value;
  const lengthThen = useMemo(() => length, [unsaved]);
  return unsaved && length <= lengthThen + 1;
}

/**
 * Leaves a game off the ladder if it has other options than the usual, or once the debug panel is
 * open, whose bot can play it. Returns a function that does the same, for other kinds of help.
 */
function useLadderRules(session: LocalSession, id: string): () => void {
  const { card } = useGame();
  const [debugging] = useDebugFlag();
  const leaveOff = (): void => {
    if (session.ready && session.players.some(({ bot }) => bot)) leaveOffLadder(id);
  };
  useEffect(() => {
    const { players, setupData } = session.record();
    const unusual = describeMatch(card, { numPlayers: players.length, setupData });
    if (debugging || unusual.length > 0) leaveOff();
  }, [debugging]);
  return leaveOff;
}

interface ResultActionsProps {
  session: LocalSession;
  id: string;
  onPlay: (setup: MatchSetup) => void;
}

/** What is offered when a local game is over. A win against bots leads up the ladder. */
function ResultActions({ session, id, onPlay }: ResultActionsProps): VNode {
  const { card } = useGame();
  const { game, history, mySeats } = session;
  const setup = session.record();
  const outcome = readOutcome(history.latest.value.ctx, game);
  const hasWon = outcome && winnersOf(outcome).some((seat) => mySeats.includes(seat));
  const next = hasWon ? nextLevel(card, setup) : undefined;

  function climbTo(level: number): void {
    savePreferences(card, { ...loadPreferences(card), level });
    onPlay(atLevel(card, setup, level));
  }

  return (
    <>
      {next && <StatusButton primary label={text().nextRung} onClick={() => climbTo(next)} />}
      <StatusButton primary={!next} label={text().playAgain} onClick={() => onPlay(setup)} />
      {setup.players.some(({ bot, name }) => bot ?? name) && (
        <StatusButton
          label={text().swapSides}
          onClick={() => onPlay(withSidesSwapped(game, setup))}
        />
      )}
      <ReviewLink session={session} of={{ saved: id }} />
    </>
  );
}

/** A local match, with undo, hints and a new game. `id` is the one that it is saved by. */
export function LocalMatchView({ session, id }: { session: LocalSession; id: string }): VNode {
  const { route } = useLocation();
  const { card, view } = useGame();
  const { kind } = useStatus(session);
  const [resigning, setResigning] = useState(false);
  const resigner = session.resigningSeat;
  // The game may end while the question is open.
  useEffect(() => setResigning(false), [resigner === undefined]);
  const noteHelp = useLadderRules(session, id);
  const [naming, setNaming] = useState(false);
  const [playingOn, setPlayingOn] = useState(false);
  const unsaved = unsavedGames.value.includes(id);
  const warning = useJustUnsaved(session, unsaved) ? { detail: text().unsaved } : undefined;
  const unsavedWarning = unsaved && <UnsavedWarning session={session} />;
  const review = <ReviewLink session={session} of={{ saved: id }} />;
  const runningMatch = session.runningMatch.value;
  const toRunningMatch = runningMatch && (
    <Button look="small" label={text().toMatch} href={matchPath(runningMatch)} />
  );

  function play(setup: MatchSetup): void {
    route(savedGamePath(saveNewGame(asNewGame(card, newRecord(session.game, setup)))));
  }

  function undo(): void {
    if (!session.canUndo) return setPlayingOn(true);
    noteHelp();
    session.undo();
  }

  function hint(): void {
    noteHelp();
    session.bots.seekHint();
  }

  function actions(): VNode | false {
    if (session.bots.failed.value || (session.bots.stuck.value && kind === 'theirs')) {
      return <StatusButton primary label={text().retry} onClick={() => session.bots.askToMove()} />;
    }
    return kind === 'over' && <ResultActions session={session} id={id} onPlay={play} />;
  }

  if (!session.ready) {
    return (
      <MatchView
        session={session}
        menu={[]}
        status={runningMatchStatus(session)}
        actions={toRunningMatch || review}
        tools={unsavedWarning}
      />
    );
  }
  const menu: MenuItem[] = [
    { icon: 'again', label: text().newGame, run: () => play(session.record()) },
  ];
  // A finished game is not saved again.
  if (session.device && !session.cursor.over.value) {
    menu.push({ icon: 'person', label: text().names, run: () => setNaming(true) });
  }
  if (view.loadReview && !session.cursor.over.value && session.history.steps.value.length > 1) {
    const run = () => route(reviewPath(card.name, { saved: id }));
    menu.push({ icon: 'eye', label: matchText().review, run });
  }
  if (resigner !== undefined) {
    menu.push({ icon: 'flag', label: text().resign, run: () => setResigning(true) });
  }
  return (
    <MatchView
      session={session}
      menu={menu}
      hint={session.bots.hint}
      confirms={confirmsMoves()}
      status={
        statusOverride(session, view) ?? (session.cursor.atPresent.value ? warning : undefined)
      }
      actions={toRunningMatch || actions() || (session.cursor.over.value && review)}
      tools={
        <>
          {unsavedWarning}
          {session.offersUndo && (
            <IconButton
              icon="undo"
              label={text().undo}
              disabled={!session.canTakeBack}
              onClick={undo}
            />
          )}
          {botLevelsOf(card).length > 0 && (
            <IconButton
              icon="hint"
              label={text().hint}
              disabled={
                kind !== 'mine' ||
                runningMatch !== undefined ||
                session.bots.seekingHint.value ||
                session.bots.hint !== undefined
              }
              onClick={hint}
            />
          )}
        </>
      }
    >
      {resigning && resigner !== undefined && (
        <Confirm
          title={text().resign}
          consequence={session.device ? text().loses(nameOf(session, resigner)) : text().youLose}
          no={text().keepPlaying}
          onYes={() => session.resign()}
          onClose={() => setResigning(false)}
        />
      )}
      {naming && <NamesDialog session={session} onClose={() => setNaming(false)} />}
      {playingOn && (
        <Confirm
          title={text().staysFinished}
          consequence={text().playsOnAsNew}
          yes={text().playOn}
          onYes={() => route(savedGamePath(saveNewGame({ record: session.recordBeforeOwnMove() })))}
          onClose={() => setPlayingOn(false)}
        />
      )}
    </MatchView>
  );
}
