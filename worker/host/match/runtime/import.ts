// Takes in a match from boardgame.io's own server, for `tavolo import`.

import * as v from 'valibot';
import type { ImportReply, StockMatch } from '../../../../protocol/import';
import { validate } from '../../input';
import { Refused } from '../../refused';
import { hashCredentials } from '../../secrets';
import { requireGame, type Settings } from '../../settings';
import type { MatchState, Occupant } from '../core/model';
import { refusalIfFull } from '../core/size';
import { entriesByStep, headerOf, ReplayMismatch, sortedJson, stepsOf } from '../core/stock-match';
import { viewOf } from '../core/views';
import type { DueWork } from './due-work';
import type { Room } from './room';
import type { Store } from './store';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const stateSchema = v.looseObject({
  ctx: v.looseObject({ numPlayers: v.pipe(count, v.minValue(1)) }),
  plugins: v.looseObject({}),
  _stateID: count,
});

/** The parts that the host itself relies on. */
const stockSchema = v.object({
  metadata: v.looseObject({
    gameName: v.string(),
    players: v.record(v.string(), v.looseObject({ credentials: v.nullish(v.string()) })),
    createdAt: v.nullish(v.number(), 0),
    updatedAt: v.nullish(v.number(), 0),
  }),
  state: stateSchema,
  initialState: v.optional(stateSchema),
  log: v.optional(
    v.array(
      v.looseObject({ _stateID: count, action: v.looseObject({ payload: v.looseObject({}) }) }),
    ),
  ),
});

function parseStock(json: string, { limits }: Settings): StockMatch {
  const text = v.pipe(v.string(), v.parseJson(), stockSchema);
  const stock = validate(text, json, 'malformed', 'match') as unknown as StockMatch;
  const { _stateID, ctx } = stock.state;
  if (ctx.numPlayers <= limits.seats && _stateID <= limits.movesPerMatch) return stock;
  const message = `With ${ctx.numPlayers} seats and ${_stateID} moves, it is over the limit seats or movesPerMatch`;
  throw new Refused('too-large', message);
}

function seatsOf({ metadata, state }: StockMatch, settings: Settings): Promise<Occupant[]> {
  const seats = Array.from({ length: state.ctx.numPlayers }, async (_, seat) => {
    const { name, data, credentials, isConnected } = metadata.players[seat] ?? {};
    return {
      // The stock server takes any value for a name.
      name: name ? String(name as unknown) : undefined,
      data,
      credentialsHash: await hashCredentials(credentials || undefined),
      credentials: (settings.authenticateCredentials && credentials) || undefined,
      leftAt: isConnected === undefined ? undefined : metadata.updatedAt,
    };
  });
  return Promise.all(seats);
}

/** Whether nobody has played or sat down here: in an earlier copy, or in a match that a hello made. */
function isUntouched({ header, step }: MatchState): boolean {
  const { imported, onDemand, activeAt, createdAt } = header;
  if (!imported) return Boolean(onDemand) && activeAt === createdAt && step.state._stateID === 0;
  return activeAt === imported.at && step.at === imported.updatedAt && !header.rematch;
}

/** Throws `Refused` unless `written` holds the stock match, and its players could go on. */
function checkWritten(match: MatchState, stock: StockMatch, written: Store, settings: Settings) {
  const { G, ctx, plugins, _stateID } = stock.state;
  const state = { G, ctx, plugins, _stateID };
  const wanted = [match.header, { ...match.step.state, ...state }, entriesByStep(stock).flat()];
  const rows = written.open()!;
  if (sortedJson([rows.header, rows.step.state, written.log()]) !== sortedJson(wanted)) {
    throw new Refused('malformed', 'It did not read back as it was written');
  }
  const full = refusalIfFull(match, written.size, settings.limits);
  if (full) throw full;
  for (const seat of Object.keys(match.header.seats)) viewOf(match.game, match.step, seat);
}

/** Safe to repeat. A newer copy replaces an older one only while that is untouched. */
export async function importMatch(room: Room, work: DueWork, json: string): Promise<ImportReply> {
  const { settings, matchID } = room;
  const stock = parseStock(json, settings);
  const { metadata, state } = stock;
  const game = requireGame(settings, metadata.gameName);
  const seats = await seatsOf(stock, settings);
  // Not of who is connected, which a stock server writes down whenever it changes.
  const people = seats.map(({ name, data, credentialsHash }) => [name, data, credentialsHash]);
  const digest = (await hashCredentials(sortedJson([state, people, metadata.nextMatchID])))!;

  const present = room.live;
  const isNew = present?.header.imported?.digest !== digest;
  if (present && isNew) {
    const message = present.header.imported
      ? 'It has changed both in the store and on the host, whose copy is kept'
      : 'The host has another match with this id';
    if (!isUntouched(present)) throw new Refused('not-allowed', message, { status: 409 });
    metadata.nextMatchID ??= present.header.nextMatchID;
    await work.deleteNow();
  }
  await work.replaceExpired(() => {
    const now = Date.now();
    const imported = { digest, at: now, updatedAt: metadata.updatedAt };
    const header = { ...headerOf(game, stock, { matchID, seats, now }), imported };
    const check = (match: MatchState, store: Store) => checkWritten(match, stock, store, settings);
    try {
      room.createWithPast(
        game,
        header,
        (read) => stepsOf(game, stock, settings.limits, read),
        check,
      );
    } catch (error) {
      if (!(error instanceof ReplayMismatch)) throw error;
      const partial = { ...header, knownFrom: state._stateID };
      room.createWithPast(game, partial, () => stepsOf(game, stock, settings.limits), check);
    }
  });
  const { header } = room.requireMatch();
  // A hello may have made a match while the older one was being deleted.
  if (header.imported?.digest !== digest) throw new Refused('unavailable', 'Try again');
  const lacksPositions = header.knownFrom !== undefined;
  return { outcome: isNew ? 'imported' : 'present', lacksPositions };
}
