import type { PlayerID } from 'boardgame.io';
import { rematchSeat, sideOf } from '../../../protocol/table';
import { countNewMatch } from '../../quota';
import { unwrap } from '../../refused';
import { newMatchID } from '../../secrets';
import type { Settings } from '../../settings';
import { matchStub } from './stub';
import { checkPlan, type Plan } from '../core/setup';
import { sidesIn, type Header, type Match, type Occupant } from '../core/model';
import type { Room } from './room';
import { seriesOf } from '../core/table';

/** What the stock `playAgain` may ask to be different. */
export type Wishes = Partial<Pick<Plan, 'numPlayers' | 'setupData' | 'unlisted'>>;

/** Makes a match in a new object, at the expense of an address's quota, and gives its id. */
export async function openMatch(plan: Plan, address: string, settings: Settings): Promise<string> {
  checkPlan(plan, settings);
  await countNewMatch(address, settings);
  const matchID = newMatchID();
  await unwrap(matchStub(settings.env, matchID).create(matchID, plan));
  return matchID;
}

function sameOptions({ gameName, seats, setupData, unlisted, clock }: Header): Plan {
  return { gameName, numPlayers: seats.length, setupData, unlisted, clock };
}

/** The stock `playAgain`: one next match for all who ask, with its seats left for them to take. */
export function playAgain(room: Room, wishes: Wishes, address: string): Promise<string> {
  return room.sequels.run(async () => {
    const { header } = room.current();
    if (header.nextMatchID !== undefined) return header.nextMatchID;
    const given = Object.entries(wishes).filter(([, wish]) => wish !== undefined);
    const plan = { ...sameOptions(header), ...Object.fromEntries(given) };
    const nextMatchID = await openMatch(plan, address, room.settings);
    room.commit({ header: { ...room.current().header, nextMatchID } });
    return nextMatchID;
  });
}

function isRematchDue({ seats, rematch }: Header): boolean {
  if (!rematch || rematch.matchID !== undefined) return false;
  return seats.every(({ bot }, seat) => bot !== undefined || rematch.wantedBy.includes(`${seat}`));
}

function rematchPlan(match: Match): Plan {
  const { header } = match;
  const next = (seat: PlayerID) => rematchSeat(seat, header.seats.length);
  const bots: Record<PlayerID, number> = {};
  const people: Record<PlayerID, Occupant> = {};
  for (const [seat, { name, data, credentialsHash, bot }] of Object.entries(header.seats)) {
    if (bot === undefined) people[next(seat)] = { name, data, credentialsHash };
    else bots[next(seat)] = bot;
  }

  const sides = sidesIn(match);
  const series = sides.map(() => 0);
  seriesOf(match).forEach((points, side) => {
    series[sideOf({ sides }, next(sides[side][0]))] = points;
  });
  const maker = header.maker && next(header.maker);
  return { ...sameOptions(header), bots, carried: { people, maker, series } };
}

/** Makes the rematch if everybody wants it. If that fails, any further click tries again. */
export function makeRematch(room: Room, address: string): Promise<void> {
  return room.sequels.run(async () => {
    const match = room.current();
    if (!isRematchDue(match.header)) return;
    const matchID = await openMatch(rematchPlan(match), address, room.settings);
    const rematch = { wantedBy: [], ...match.header.rematch, matchID };
    room.commit({ header: { ...room.current().header, rematch } });
  });
}
