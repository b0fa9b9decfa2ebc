/** Teaching at the table: a newcomer's goal, and a line on a rule when it first matters. */
import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import * as v from 'valibot';
import { useGame } from '../games/context';
import type { HistoryStep } from '../session/history';
import type { Session } from '../session/session';
import { readEntry, readList, writeEntry } from '../storage/entries';
import { savedGames } from '../storage/saved-games';
import { savedSummaries } from '../storage/summaries';
import { Icon } from '../ui/Icon';
import { useTimeout } from '../ui/timers';
import { useLoaded } from '../ui/use-loaded';
import './coach.css';
import { pageVisible } from './screen';
import { text } from './text';

/** For how many of their own moves a newcomer sees the goal. */
const FIRST_MOVES = 4;
/** How long a tip is safe from the next tip, and from a quick move. */
const READING_MS = 5000;

/** Whether nobody at this device has got past the first moves of the game, or finished a match. */
async function isNewTo(game: string): Promise<boolean> {
  if (readEntry(`played:${game}`, v.boolean())) return false;
  const { games } = await savedGames();
  const local = games.filter(({ kind, online }) => kind !== 'review' && !online);
  return !(
    local.some((saved) => saved.game === game && saved.over && saved.moves > 0) ||
    savedSummaries().some(
      ({ gameName, result }) => gameName === game && result && result !== 'aborted',
    )
  );
}

function movesBy({ history, cursor }: Session, seats: PlayerID[]): number {
  const revealed = history.steps.value.slice(0, cursor.revealedIndex.value + 1);
  return revealed.filter(({ move }) => move && seats.includes(move.playerID)).length;
}

function useGoal(session: Session, seat?: PlayerID): string | undefined {
  const { card, view } = useGame();
  const { value: isNew } = useLoaded(() => isNewTo(card.name));
  const isPast = seat !== undefined && movesBy(session, [seat]) >= FIRST_MOVES;
  useEffect(() => {
    if (isPast) writeEntry(`played:${card.name}`, true);
  }, [isPast]);
  if (!isNew || isPast || seat === undefined) return undefined;
  return view.goal?.(session.visible(session.cursor.step.value).G, seat);
}

interface Tip {
  rule: string;
  /** Where it came up, as `seat` saw it. */
  step: HistoryStep;
  seat: PlayerID;
  /** How many moves had been made at this screen by then. It stays until the next. */
  moves: number;
}

function useTip(session: Session, seat?: PlayerID): string | false | undefined {
  const { card, view } = useGame();
  const [latest, setLatest] = useState<Tip>();
  const [read, setRead] = useState<Tip>();
  useTimeout(latest, READING_MS, () => setRead(latest));
  const step = session.cursor.step.value;
  const moves = movesBy(session, session.mySeats);
  const isCurrent = latest?.seat === seat && (latest?.moves === moves || latest !== read);
  const tip = isCurrent ? latest : undefined;
  const isBusy = tip && (tip !== read || tip.step.stateID === step.stateID);
  const isLooking = pageVisible.value && session.cursor.atPresent.value;

  useEffect(() => {
    if (seat === undefined || !isLooking || isBusy) return;
    const key = `tips:${card.name}`;
    const told = readList(key, v.string());
    const seen = session.visible(step);
    const lines = view.tips?.(seen, seat) ?? {};
    const rule = Object.keys(lines).find((name) => lines[name] && !told.includes(name));
    if (rule !== undefined) writeEntry(key, [...told, rule]);
    setLatest(rule === undefined ? tip : { rule, step: seen, seat, moves });
  }, [step, seat, isLooking, isBusy]);

  // Asked for afresh, since the language may have changed.
  return tip && view.tips?.(tip.step, tip.seat)[tip.rule];
}

/** It speaks only to somebody who plays, and only while the match runs. */
export function Coach({ session, isWaiting }: { session: Session; isWaiting: boolean }): VNode {
  const { viewer, mySeats, cursor } = session;
  const isPlaying = !isWaiting && !cursor.over.value;
  const seat = isPlaying ? mySeats.find((mine) => mine === viewer) : undefined;
  const goal = useGoal(session, seat);
  const tip = useTip(session, seat);
  return (
    <div class="coach" aria-live="polite">
      {goal && (
        <p class="coach-goal">
          <span>
            <b>{text().yourGoal}</b> {goal}
          </span>
        </p>
      )}
      {tip && (
        <p class="coach-tip">
          <Icon name="hint" />
          {tip}
        </p>
      )}
    </div>
  );
}
