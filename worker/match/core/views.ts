import type { PlayerID } from 'boardgame.io';
import { diff } from '../../../protocol/delta';
import type { Sync, Update } from '../../../protocol/frames';
import { RECORD_VERSION, type MatchRecord, type Step as RecordStep } from '../../../protocol/record';
import type { HostedGame } from '../../hosted-game';
import { asJson, type Match, type Step } from './model';
import type { Store } from '../runtime/store';

/** A seat, or `null` for a spectator. */
export type Viewer = PlayerID | null;

type View = Pick<Step, 'state' | 'log'>;

/** The only way by which a state or a log leaves the host. */
export function viewOf(game: HostedGame, { state, log }: View, viewer: Viewer): View {
  const filtered = game.filter(viewer, { type: 'update', args: ['', { ...state, deltalog: log }] });
  const [, seenState, seenLog] = filtered.args as [string, View['state'], View['log']];
  // A game's own `playerView` may return what JSON cannot hold, and deltas are between JSON values.
  return { state: game.hasSecrets ? asJson(seenState) : seenState, log: seenLog };
}

export function historyFor(
  { game, step }: Match,
  store: Store,
  viewer: Viewer,
): Pick<Sync, 'state' | 'log' | 'initialState'> {
  return {
    ...viewOf(game, { state: step.state, log: store.log() }, viewer),
    initialState: viewOf(game, store.step(0), viewer).state,
  };
}

/** Whether one view of the way from one step to the next serves everybody. */
export function looksTheSameToAll(game: HostedGame, steps: Step[]): boolean {
  return !game.hasSecrets && steps.every(({ log }) => log.every((entry) => !entry.redact));
}

export function progressFor(
  game: HostedGame,
  before: Step,
  after: Step,
  viewer: Viewer,
): Pick<Update, 'state' | 'log'> {
  const [seen, next] = [before, after].map((step) => viewOf(game, step, viewer));
  return { state: diff(seen.state, next.state), log: diff(seen.log, next.log) };
}

function recordStep(game: HostedGame, step: Step): RecordStep {
  const { state, log } = viewOf(game, step, null);
  const { move: name, by: playerID } = step.link;
  const position = { G: state.G, ctx: state.ctx };
  if (name === undefined || playerID === undefined) return position;
  return { ...position, move: { name, args: log[0].action.payload.args ?? [], playerID } };
}

/** From stored states alone, so that a match reads the same after its game's rules change. */
export function recordOf({ game, header, step: latest }: Match, store: Store): MatchRecord {
  const steps: RecordStep[] = [];
  let wanted: number | undefined = latest.link.origin;
  for (const step of store.stepsNewestFirst()) {
    if (step.state._stateID !== wanted) continue;
    const undone: boolean = step.link.origin !== wanted;
    if (!undone) steps.push(recordStep(game, step));
    wanted = undone ? step.link.origin : step.link.from;
  }
  return {
    format: 'tavolo-record',
    version: RECORD_VERSION,
    game: game.name,
    setupData: header.setupData,
    players: header.seats.map(({ name, bot }) => ({ name, bot })),
    steps: steps.reverse(),
  };
}
