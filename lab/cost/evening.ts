// A club's evening as the site's pages spend it: twelve people on one network play a Swiss of five
// rounds with clocks, chat, and watch the other boards, beside a big screen.

import type { Game } from 'boardgame.io';
import type { TableGame } from '../../games/traits';
import { scriptGames } from '../harness/moves';
import { SitePlayer } from '../harness/site-player';
import { Visitor } from '../harness/visitor';
import type { MeteredServer } from '../metered/server';
import { BANK, playMove, type Scenario, withSetup } from './matches';

const EVENING = { people: 12, rounds: 5, pauseSeconds: 30 };

/** How many running matches are shown as small boards. */
const BOARDS = { member: 4, screen: 6 };

/** Returns the number of moves. In each round the boards play the same games, of several lengths. */
export async function playEvening(server: MeteredServer, scenario: Scenario): Promise<number> {
  const { people, rounds, pauseSeconds } = EVENING;
  const { game } = scenario;
  const setupData = (game as TableGame).table?.tournamentSetup;
  const scripts = scriptGames(withSetup(game, setupData) as Game, people / 2, 0);
  const visitor = new Visitor(server.url);
  const { clubID, key } = await visitor.addToClubs('', { name: 'Fridays' });
  await visitor.request(`/c/${clubID}`);
  const screen = await visitor.connectToClub(clubID);
  const members = await Promise.all(
    Array.from({ length: people }, async (_, index) => {
      const player = new SitePlayer(visitor);
      return { player, page: await player.joinClub(clubID, `Member ${index}`) };
    }),
  );
  const options = { gameName: game.name, format: 'swiss', rounds, pauseSeconds, clock: BANK };
  await visitor.addToClubs(`/${clubID}/tournaments`, options, key);

  for (let round = 0; round < rounds; round++) {
    for (const { player, page } of members) {
      await page.until(() => page.seats.length > 0);
      await page.chat('Good luck!');
      player.seat = page.seats[0];
      await player.openMatch(game);
    }
    const running = new Set(
      screen.club!.tournament!.rounds[round].matches.map(({ matchID }, board) => ({
        matchID: matchID!,
        scenario: { ...scenario, script: scripts[board], body: { clock: BANK } },
        players: members
          .map(({ player }) => player)
          .filter(({ seat }) => seat!.matchID === matchID)
          .sort((a, b) => Number(a.seat!.playerID) - Number(b.seat!.playerID)),
        watchers: [] as SitePlayer[],
      })),
    );
    for (let stateID = 0; running.size > 0; stateID++) {
      await server.advance(scenario.moveMs);
      for (const [place, match] of [...running].entries()) {
        const idle = place < BOARDS.member ? people - 2 * running.size : 0;
        while (match.watchers.length < idle + Number(place < BOARDS.screen)) {
          const watcher = new SitePlayer(visitor);
          watcher.seat = { matchID: match.matchID };
          match.watchers.push(watcher);
          await watcher.openMatch(game);
        }
        if (!(await playMove(server, match.scenario, match.players, stateID))) continue;
        running.delete(match);
        for (const each of [...match.players, ...match.watchers]) await each.closeMatch();
      }
    }
    for (const { page } of members) await page.until(() => page.seats.length === 0);
    await server.advance(pauseSeconds * 1000);
  }
  await screen.until(() => screen.club!.tournament!.status === 'over');
  visitor.cutSockets();
  return rounds * scripts.flat().length;
}
