// Plays a script from its start, with the host's own rules for a new match and for a play.

import type { State } from 'boardgame.io';
import type { Limits } from '../../protocol/limits';
import type { RawFault, Script } from '../../protocol/workbench';
import type { WrittenPosition } from '../../protocol/match-file';
import type { HostedGame } from '../host/hosted-game';
import { withGameLogging } from '../host/log';
import { abortMatch } from '../host/match/core/endings';
import type { MatchState, Occupant, StoredStep } from '../host/match/core/model';
import { applyPlay } from '../host/match/core/play';
import { checkState } from '../host/match/core/reduce';
import { newMatch } from '../host/match/core/setup';
import { viewOf } from '../host/match/core/views';
import { Refused } from '../host/refused';
import { faultOf, findViewFault, tracePlay } from './faults';

interface Replay {
  /** The match at its first step. Absent if it could not be set up. */
  first?: MatchState;
  steps: StoredStep[];
  /** Why there are not more steps. */
  fault?: RawFault;
}

interface ReplayContext {
  game: HostedGame;
  matchID: string;
  people: Occupant[];
  limits: Limits;
  now: number;
}

/** Throws `Refused` if no match could be in the state that results. */
function overwritten(game: HostedGame, before: State, written: WrittenPosition): State {
  const { gameover: _, ...running } = before.ctx;
  const ctx = { ...running, ...written.ctx, numPlayers: before.ctx.numPlayers };
  // The next turn is found from this, so it follows a change of the player.
  const place = ctx.playOrder.map(String).indexOf(ctx.currentPlayer);
  const keptPlace = ctx.playOrderPos === before.ctx.playOrderPos;
  if (keptPlace && ctx.currentPlayer !== before.ctx.currentPlayer && place >= 0)
    ctx.playOrderPos = place;
  const state = {
    ...before,
    G: written.G,
    ctx,
    plugins: { ...before.plugins, ...written.plugins },
  };
  const isPhase = !ctx.phase || Object.hasOwn(game.rules.phases ?? {}, ctx.phase);
  const fault = isPhase ? checkState(game, state).fault : `the game has no phase "${ctx.phase}"`;
  if (fault) throw new Refused('bad-setup', `The position cannot be played: ${fault}`);
  return state;
}

/** The step after an edit. No move can be undone across it. */
function edited({ game, header, step }: MatchState, edit: WrittenPosition): StoredStep {
  const origin = step.state._stateID + 1;
  const state = { ...overwritten(game, step.state, edit), _stateID: origin };
  const next = { ...step, state, log: [], link: { origin } };
  for (const seat of Object.keys(header.seats)) viewOf(game, next, seat);
  return next;
}

function setUp(script: Script, { game, matchID, people, limits, now }: ReplayContext): MatchState {
  const { numPlayers, setupData, seed, start } = script;
  const { minPlayers = 1, maxPlayers = limits.seats } = game.rules;
  if (numPlayers < minPlayers || numPlayers > maxPlayers) {
    const range = minPlayers === maxPlayers ? minPlayers : `${minPlayers} to ${maxPlayers}`;
    throw new Refused('bad-player-count', `The game is for ${range} players, not ${numPlayers}`);
  }
  // The script's seed wins even over one that the game sets.
  const seeded = { ...game, rules: { ...game.rules, seed } };
  const options = { gameName: game.name, numPlayers, setupData, unlisted: true };
  const origin = { matchID, seed: `${seed}`, now };
  const { header, step } = withGameLogging(matchID, () =>
    newMatch(seeded, options, origin, limits),
  );
  return {
    game,
    header: { ...header, seats: people, maker: '0', startedAt: now },
    step: start ? { ...step, state: overwritten(game, step.state, start) } : step,
  };
}

function ending(match: MatchState, gameover: unknown, now: number): StoredStep {
  const { ctx } = match.step.state;
  if (ctx.gameover !== undefined) throw new Refused('match-over', 'The match is over');
  const step = abortMatch(match, now).step!;
  return { ...step, state: { ...step.state, ctx: { ...ctx, gameover } } };
}

export function replay(script: Script, context: ReplayContext): Replay {
  const { game, limits, now } = context;
  const steps: StoredStep[] = [];
  let first: MatchState | undefined;
  let playFault: RawFault | undefined;
  // The match may come from a permissive host, or from `check`, which take more events and undos.
  const isEnabled = (event: string): boolean => game.rules.flow.enabledEventNames.includes(event);
  const lenient = { ...game, permissive: true };

  function follow(match: MatchState, next: Script['steps'][number]): StoredStep {
    if ('edit' in next) return edited(match, next.edit);
    if ('gameover' in next) return ending(match, next.gameover, now);
    const play = { ...next.play, stateID: steps.length - 1 };
    // For a seat that is late or out, a host sends even an event that players may not.
    const isHosts = play.type === 'event' && !game.allowsEvent(play);
    const standIn = isHosts && (game.fallbacks !== undefined || isEnabled(play.name));
    const request = { seat: play.playerID, play, playedAt: now, standIn };
    const apply = (): StoredStep =>
      applyPlay(
        { ...match, game: play.type === 'undo' ? lenient : game },
        request,
        (id) => steps[id],
        now,
        limits,
      ).step;
    return tracePlay(
      match,
      next.play,
      () => withGameLogging(context.matchID, apply),
      (fault) => {
        if (fault.kind !== 'warned') playFault = fault;
      },
    );
  }

  try {
    first = setUp(script, context);
    steps.push(first.step);
    // The host takes no later step that a seat cannot be shown, but it does not check the first.
    const seats = Object.keys(first.header.seats);
    const viewFault = seats.map((seat) => findViewFault(game, steps[0], seat)).find(Boolean);
    if (viewFault) return { first, steps, fault: { ...viewFault, stateID: 0 } };
    for (const next of script.steps) steps.push(follow({ ...first, step: steps.at(-1)! }, next));
    return { first, steps };
  } catch (error) {
    return { first, steps, fault: { ...(playFault ?? faultOf(error)), stateID: steps.length } };
  }
}
