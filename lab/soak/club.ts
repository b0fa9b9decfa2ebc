// The soak's club: its members play a Swiss of short matches, while the server is killed as each round
// begins, and at random moves and endings.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from 'boardgame.io';
import { errorCode } from '../../cli/usage';
import { Ringo } from '../../games';
import { seededRandom } from '../../games/random';
import { CLUBS_PATH, matchesOf, suggestedRounds, type WaitingSeat } from '../../protocol/club/club';
import type { Table } from '../../protocol/table';
import { randomMove } from '../harness/moves';
import { Visitor } from '../harness/visitor';
import { type ClubEvidence, clubFaults } from './club-audit';
import { fetchJson } from './outages';
import type { SoakServer } from './server';

const GAME = Ringo as Game;
const SWISS = { gameName: GAME.name, format: 'swiss', pauseSeconds: 1, waitSeconds: 20 };
const DRAW = { type: 'offer', kind: 'draw' } as const;
const RECONNECT_MS = 500;
const KILL_CHANCE = { move: 0.01, ending: 0.1 };

/** As this round begins, the server stays down for longer than a match waits for its players. */
const LONG_OUTAGE = { round: 5, ms: (SWISS.waitSeconds + 3) * 1000 };

/** A lost connection, a long silence, and a draw that is offered again after either. */
const EXPECTED_ERRORS = ['closed', 'ABORT_ERR', 'offered-lately', 'match-over'];

/** A round that has had the server for this long will never end. */
const ROUND_MS = 120_000;

export async function soakClub(server: SoakServer, size: number, seed: string): Promise<string[]> {
  const url = await server.open();
  const visitor = new Visitor(url);
  const random = seededRandom(seed);
  const { clubID, key } = await visitor.addToClubs('', { name: 'Soak' });
  const keys: string[] = [];
  while (keys.length < size) {
    keys.push((await visitor.addToClubs(`/${clubID}/members`, { name: `P${keys.length}` })).key);
  }
  let [kills, round, isOver] = [0, 0, false];
  let restart: Promise<void> | undefined;

  function kill(downMs = 0): void {
    if (isOver) return;
    restart ??= (async () => {
      await sleep(random() * 30);
      await server.kill(++kills % 4 === 0 ? 'serve' : 'workerd');
      await sleep(downMs);
      await server.start();
      restart = undefined;
    })();
  }

  /** Plays from wherever the match has come to. After a few moves, it is resigned or drawn. */
  async function play(member: Visitor, seat: WaitingSeat): Promise<string> {
    const plan = seededRandom(`${seed}/${seat.matchID}`);
    const [length, isDrawn] = [2 + plan() * 8, plan() < 0.2];
    const socket = await member.connect(GAME, seat);
    for (let state = socket.state!; !state.ctx.gameover; state = socket.state!) {
      const stateID = state._stateID;
      const isMine = state.ctx.currentPlayer === seat.playerID;
      if (stateID >= length && (isDrawn || isMine)) {
        socket.send({ type: 'act', action: isDrawn ? DRAW : { type: 'resign' } });
      } else if (isMine) socket.send({ type: 'move', ...randomMove(GAME, state, plan), stateID });
      if (isMine && random() < KILL_CHANCE[stateID < length ? 'move' : 'ending']) kill();
      await socket.until(() => socket.state!._stateID > stateID);
    }
    await socket.close();
    return seat.matchID;
  }

  /** Follows the club's socket into each match, and connects again whenever that fails. */
  async function attend(memberKey: string): Promise<void> {
    const member = new Visitor(url);
    const played = new Set<string>();
    while (!isOver) {
      try {
        const page = await member.connectToClub(clubID, memberKey);
        const next = () => page.seats.find(({ matchID }) => !played.has(matchID));
        // An even round is noticed while its matches are being made, and an odd one by its first seat.
        const isNewRound = () =>
          page.club!.tournament!.rounds.length > round && (round % 2 === 1 || next());
        const hasEnded = () => (isOver ||= page.club!.tournament!.status === 'over');
        for (; !hasEnded(); await page.until(() => next() ?? (isNewRound() || hasEnded()))) {
          if (isNewRound()) kill(++round === LONG_OUTAGE.round ? LONG_OUTAGE.ms : 0);
          const seat = next();
          if (seat) played.add(await play(member, seat));
        }
      } catch (error) {
        if (!EXPECTED_ERRORS.includes(errorCode(error)!)) throw error;
        await sleep(RECONNECT_MS);
      } finally {
        member.cutSockets();
      }
    }
  }

  const rounds = suggestedRounds('swiss', size);
  await visitor.addToClubs(`/${clubID}/tournaments`, { ...SWISS, rounds }, key);
  const patience = server.outages.waitFor(() => isOver, rounds * ROUND_MS);
  await Promise.race([Promise.all(keys.map(attend)), patience]).finally(() => {
    isOver = true;
    return restart;
  });

  const club = await fetchJson<ClubEvidence['club']>(`${url}${CLUBS_PATH}/${clubID}`);
  const matchIDs = matchesOf(club).flatMap(({ matchID }) => matchID ?? []);
  const tables = await Promise.all(
    matchIDs.map((id) => fetchJson<Table>(`${url}/api/matches/${id}`)),
  );
  const draws = tables.filter(({ gameover }) => gameover?.reason === 'agreement').length;
  const down = Math.round(server.outages.downMs(0, Date.now()) / 1000);
  console.log(
    `A club of ${size}: ${club.tournament.rounds.length} rounds, ${tables.length} matches, ${draws} draws, ${kills} kills, ${down} s down`,
  );
  return clubFaults({ club, tables, rounds, stored: server.countMatches() });
}
