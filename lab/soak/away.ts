// A match whose players come only when their device tells them to, make one move, and go again. So
// nobody is connected when a turn begins, and only the host itself can make up for a crash.

import type { Ctx } from 'boardgame.io';
import { SitePlayer } from '../harness/site-player';
import { Visitor } from '../harness/visitor';
import type { MatchPlay, Seat } from './match';
import { retry } from './outages';

/** For how long the host may be up without having delivered what it owes. */
export const DELIVERY_MS = 60_000;

export async function playAway(play: MatchPlay): Promise<void> {
  const { seating, soak, faults } = play;
  const { outages, receiver } = soak.server;
  const players: { seat: Seat; device: SitePlayer }[] = [];
  const pushPath = (seat: Seat) => `/push/${seat.matchID}/${seat.playerID}`;
  const summaryOn = async (device: SitePlayer) =>
    (await retry(() => device.listMatches())).at(0)?.summary;
  /** No later than the change that gave the next player their turn. */
  let changedAt = 0;
  while (seating.freeSeat >= 0) {
    changedAt = Date.now();
    const seat = await seating.join(`Guest ${seating.freeSeat}`);
    const device = new SitePlayer(new Visitor(play.url));
    await retry(() => device.subscribe(receiver.url + pushPath(seat)));
    await retry(() => device.link(seat));
    players.push({ seat, device });
  }

  /** After one loss the match is played out without waiting, or the soak would take hours. */
  const isDelivered = async (what: string, condition: () => Promise<boolean> | boolean) => {
    if (faults.length > 0) return false;
    const arrived = await outages.waitFor(condition, DELIVERY_MS);
    if (!arrived) faults.push(`${what} was lost`);
    return arrived;
  };

  let ctx: Pick<Ctx, 'turn' | 'currentPlayer' | 'gameover'> = { turn: 1, currentPlayer: '0' };
  while (ctx.gameover === undefined) {
    const { turn, currentPlayer } = ctx;
    const { seat, device } = players[Number(currentPlayer)];
    const isListed = async () => (await summaryOn(device))?.yourTurn === turn;
    const hasRung = () =>
      receiver.deliveredTo(pushPath(seat)).some(({ at, rings }) => rings && at >= changedAt);
    if (
      (await isDelivered(`the listing of turn ${turn} on its player's device`, isListed)) &&
      (await isDelivered(`the push for turn ${turn}`, hasRung))
    ) {
      soak.counts['turn notices']++;
    }
    changedAt = Date.now();
    ctx = (await play.visit(seat)).ctx;
  }

  const { winner } = ctx.gameover as { winner: string };
  for (const { seat, device } of players) {
    const result = seat.playerID === winner ? 'won' : 'lost';
    const hasResult = async () => (await summaryOn(device))?.result === result;
    if (await isDelivered(`the result on the device of seat ${seat.playerID}`, hasResult)) {
      soak.counts['results on devices']++;
    }
  }
}
