/**
 * Works out an online match's history from what the host sends. A sync holds the latest state and
 * a log of every action, but not the states in between. Those come from the steps that the page has
 * seen, or from the record. A takeback or a refusal may have made some of them wrong, so a step is
 * used only while it, and every step before it, agrees with the log.
 */
import type { LogEntry, PlayerID, State, SyncInfo } from 'boardgame.io';
import { HIDDEN_NAME } from '../../games/secrets';
import type { Table } from '../../protocol/table';
import type { HistoryStep } from './history';

/** A match in the form that boardgame.io's own `Client` holds it. */
export type Snapshot = Pick<SyncInfo, 'state' | 'initialState' | 'log'> & {
  table?: Pick<Table, 'event'>;
};

/** What the log tells of a step. */
type LoggedStep = Pick<HistoryStep, 'stateID' | 'move' | 'redact'>;

function loggedStep(stateID: number, entry: LogEntry | undefined): LoggedStep {
  if (entry?.action.type !== 'MAKE_MOVE') return { stateID };
  const { type: name, args, playerID } = entry.action.payload;
  const move = { name, args: (args as unknown[] | null) ?? [], playerID };
  return { stateID, move, ...((entry.redact || args === null) && { redact: true }) };
}

/** The steps that lead to the latest state, without those that were undone. */
function loggedSteps({ state, log }: Snapshot): LoggedStep[] {
  // An action's own entry comes first. Later ones with its id are the events that it set off.
  const entryFrom = new Map(log.toReversed().map((entry) => [entry._stateID, entry]));
  const steps: LoggedStep[] = [{ stateID: 0 }];
  const undone: LoggedStep[] = [];
  for (let stateID = 1; stateID <= state._stateID; stateID++) {
    const entry = entryFrom.get(stateID - 1);
    if (entry?.action.type === 'UNDO') undone.push(steps.pop()!);
    else if (entry?.action.type === 'REDO') steps.push(undone.pop()!);
    else steps.push(loggedStep(stateID, entry));
  }
  return steps;
}

function positionOf({ G, ctx, plugins }: State): Pick<State, 'G' | 'ctx' | 'plugins'> {
  return { G, ctx, plugins };
}

function agree(step: HistoryStep, logged: LoggedStep): boolean {
  // The two may be in different viewers' views.
  const isNameHidden = [step, logged].some(({ move }) => move?.name === HIDDEN_NAME);
  const keyOf = ({ stateID, move }: LoggedStep): string =>
    JSON.stringify([
      stateID,
      move?.playerID,
      isNameHidden || move?.name,
      logged.redact || move?.args,
    ]);
  return keyOf(step) === keyOf(logged);
}

/** The first steps of `known` that are steps of `logged`, with the moves as the log has them. */
function agreedSteps(known: readonly HistoryStep[], logged: LoggedStep[]): HistoryStep[] {
  const wrong = known.findIndex((step, index) => !logged[index] || !agree(step, logged[index]));
  return known
    .slice(0, wrong === -1 ? undefined : wrong)
    .map((step, index) => (logged[index].redact ? { ...step, ...logged[index] } : step));
}

/**
 * The history that ends in the host's state. `sources` are tried in order for each earlier step.
 * If none has a step that is needed, the history begins after that step, and is not `whole`.
 * `viewer` is the seat that the snapshot was sent to.
 */
export function reconcile(
  snapshot: Snapshot,
  sources: (readonly HistoryStep[])[],
  viewer?: PlayerID,
): { steps: HistoryStep[]; whole: boolean } {
  const logged = loggedSteps(snapshot);
  const { event } = snapshot.table ?? {};
  const latest = {
    ...logged.pop()!,
    ...(event && { event }),
    viewer,
    ...positionOf(snapshot.state),
  };
  const first = { stateID: 0, viewer, ...positionOf(snapshot.initialState) };

  // A source may begin in mid-match, if an earlier result was not whole.
  const found = new Map<number, HistoryStep>();
  for (const known of [...sources.toReversed(), [first]]) {
    const fromItsStart = logged.filter((step) => step.stateID >= known[0].stateID);
    for (const step of agreedSteps(known, fromItsStart)) found.set(step.stateID, step);
  }
  const lastMissing = logged.findLastIndex((step) => !found.has(step.stateID));
  const earlier = logged.slice(lastMissing + 1).map((step) => found.get(step.stateID)!);
  return { steps: [...earlier, latest], whole: lastMissing === -1 };
}
