/** Teaching at the table: a newcomer's goal, and a line on a rule when it first matters. */
import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import { useGame } from '../games/context';
import type { HistoryStep } from '../session/history';
import type { Session } from '../session/session';
import { readEntry, readList, writeEntry, type EntryKey } from '../storage/entries';
import { Icon, IconButton } from '../ui/Icon';
import { useTimeout } from '../ui/timers';
import './coach.css';
import { pageVisible } from './screen';
import { text } from './text';

/** For how many of the moves that are made for it at a device a goal is shown. */
const FIRST_MOVES = 4;
/** How long a tip is safe from the next tip, and from a quick move. */
const READING_MS = 5000;

function movesBy({ history, cursor }: Session, seats: PlayerID[]): number {
  const revealed = history.steps.value.slice(0, cursor.revealedIndex.value + 1);
  return revealed.filter(({ move }) => move && seats.includes(move.playerID)).length;
}

/** A goal counts as another if its words differ, other than in a number. */
function useGoal(session: Session, seat?: PlayerID): string | undefined {
  const { card, view } = useGame();
  const goal = seat && view.goal?.(session.visible(session.cursor.lastRevealed.value).G, seat);
  const key = goal ? (`goal:${card.name}:${goal.replace(/\d+/g, '')}` as const) : undefined;
  const movesMade = (entry: EntryKey): number => readEntry(entry, v.number()) ?? 0;
  const moves = movesBy(session, session.mySeats);
  const last = useRef({ key, moves });
  if (last.current.key && moves > last.current.moves)
    writeEntry(last.current.key, movesMade(last.current.key) + 1);
  const isShown = key && movesMade(key) < FIRST_MOVES;
  last.current = { key: isShown ? key : undefined, moves };
  return isShown ? goal : undefined;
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
    const key = `tips:${card.name}` as const;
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

interface CoachProps {
  session: Session;
  isWaiting: boolean;
  /** The board's own line, which comes before a tip. */
  notice?: string;
}

/** It teaches only somebody who plays, and only while the match runs. */
export function Coach({ session, isWaiting, notice }: CoachProps): VNode {
  const { viewer, mySeats, cursor } = session;
  const isPlaying = !isWaiting && !cursor.over.value;
  const seat = isPlaying ? mySeats.find((mine) => mine === viewer) : undefined;
  const goal = useGoal(session, seat);
  const hadGoal = useRef(false);
  hadGoal.current = isPlaying && (hadGoal.current || Boolean(goal));
  const tip = useTip(session, seat);
  const [closed, setClosed] = useState<string>();
  const line = notice ?? (tip !== closed && tip);
  return (
    <>
      <div class="coach" aria-live="polite" data-had-goal={hadGoal.current}>
        {goal && (
          <p class="coach-goal">
            <b>{text().yourGoal}</b> {goal}
          </p>
        )}
      </div>
      <div class="coach-below" aria-live="polite">
        {line && (
          <p class="coach-tip">
            <Icon name="hint" />
            <span class="grow">{line}</span>
            {!notice && (
              <IconButton icon="close" label={text().closeTip} onClick={() => setClosed(line)} />
            )}
          </p>
        )}
      </div>
    </>
  );
}
