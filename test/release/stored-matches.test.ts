import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { withoutAdditions } from './support/additions';
import { json, request } from './support/http';
import { readFixture, RELEASES } from './support/releases';
import { startSite } from './support/site';
import { RawSocket } from './support/socket';
import { DAY_MS, withAge } from './support/times';

describe.for(RELEASES)('matches stored by $version', ({ folder }) => {
  const fixture = readFixture(folder, 'matches.json');
  const ofKind = (...kinds) => fixture.matches.filter(({ kind }) => kinds.includes(kind));
  let stored, site;

  async function serve(ageMs: number) {
    stored = withAge(fixture, ageMs);
    site = await startSite(stored.databases);
    return () => site.stop();
  }

  async function connect(match, playerID?: string) {
    const socket = await RawSocket.connect(site.url, match, playerID);
    onTestFinished(() => socket.close());
    return socket;
  }

  /** Plays the move that the release chose, and returns the record's steps. */
  async function playOn(match) {
    const playerID = match.sync.state.ctx.currentPlayer;
    await (await connect(match, playerID)).move(match.nextMove);
    return (await json(`${site.url}/api/matches/${match.matchID}/record`)).steps;
  }

  function stepsAfterMove({ record, nextMove, sync }) {
    return [...record.steps, { move: { ...nextMove, playerID: sync.state.ctx.currentPlayer } }];
  }

  // These tests share a server. Those that only look come first, and each later one changes
  // matches of its own.
  describe('just after they were saved', () => {
    beforeAll(() => serve(0));

    test('the data folder has the same files', () => {
      const files = stored.databases.map(({ file }) => file);
      expect(files.filter((file) => !existsSync(join(site.data, file)))).toEqual([]);
    });

    test.for(Object.keys(fixture.listings))('%s lists the same', async (path) => {
      const released = stored.listings[path];
      expect(withoutAdditions(await json(site.url + path), released)).toEqual(released);
    });

    test.for(fixture.matches)('$game, $kind: shows the same', async ({ game, matchID }) => {
      const match = stored.matches.find((candidate) => candidate.matchID === matchID);
      const { table, record, lobby, sync } = match;
      const present = {
        table: await json(`${site.url}/api/matches/${matchID}`),
        record: await json(`${site.url}/api/matches/${matchID}/record`),
        lobby: await json(`${site.url}/games/${game}/${matchID}`),
      };
      expect(withoutAdditions(present, { table, record, lobby })).toEqual({ table, record, lobby });

      // A socket would wake the bot, so that match's sync is compared where the bot replies.
      if (match.kind === 'bot') return;
      expect(withoutAdditions((await connect(match)).view, sync)).toEqual(sync);
    });

    test.for(ofKind('bot'))('$game: the bot replies', async (match) => {
      const red = await connect(match, '0');
      expect(withoutAdditions(red.frames[0], match.sync)).toEqual(match.sync);
      const { log } = await red.until((view) => view.log.length > match.sync.log.length);
      expect(log[match.sync.log.length].action).toMatchObject({ payload: { playerID: '1' } });
    });

    test.for(fixture.matches)('$game, $kind: takes its credentials alone', async (match) => {
      const url = `${site.url}/games/${match.game}/${match.matchID}/update`;
      for (const [playerID, credentials] of Object.entries(match.credentials)) {
        const body = { playerID, newName: match.table.seats[playerID].name };
        expect(await request(url, { ...body, credentials })).toMatchObject({ status: 200 });
        expect(await request(url, { ...body, credentials: 'wrong' })).toMatchObject({
          status: 403,
        });
      }
    });

    test.for(ofKind('waiting'))('$game: a waiting match fills and starts', async (match) => {
      const lobby = `${site.url}/games/${match.game}`;
      for (const { id } of match.table.seats.slice(1)) {
        const seat = await json(`${lobby}/${match.matchID}/join`, { playerName: `Seat ${id}` });
        expect(seat.playerID).toBe(id);
      }
      expect(await playOn(match)).toMatchObject(stepsAfterMove(match));

      const listed = async () =>
        (await json(lobby)).matches.filter(({ matchID }) => matchID === match.matchID);
      const players = match.table.seats.map(({ id, name }) => ({ name: name ?? `Seat ${id}` }));
      await expect.poll(listed).toMatchObject([{ players }]);
    });

    test.for(ofKind('timed'))(
      '$game: the offer is answered, and the clock runs on',
      async (match) => {
        const blue = await connect(match, '1');
        blue.act({ type: 'answer', accept: false });
        await blue.until(({ table }) => !table.offer);
        expect(await playOn(match)).toMatchObject(stepsAfterMove(match));

        blue.send({ type: 'chat', id: 'c', payload: 'Back again' });
        const { table, chat } = await blue.until(
          (view) => view.chat.length > match.sync.chat.length,
        );
        expect(chat.at(-1).serial).toBeGreaterThan(match.sync.chat.at(-1).serial);
        const { running, remainingMs } = match.table.clock;
        const waited = 1 - running.side;
        expect(table.clock.remainingMs[waited]).toBe(remainingMs[waited]);
        expect(table.clock.running.side).toBe(Number(table.toMove[0]));
      },
    );

    test.for(ofKind('takeback'))('$game: a takeback returns to a stored step', async (match) => {
      const blue = await connect(match, '1');
      blue.act({ type: 'answer', accept: true });
      const { state } = await blue.until((view) => view.log.length < match.sync.log.length);
      const { G, ctx } = match.record.steps.at(-2);
      expect(state).toMatchObject({ G, ctx });
    });

    test.for(ofKind('rematch', 'placing'))('$game, $kind: takes a move', async (match) => {
      expect(await playOn(match)).toMatchObject(stepsAfterMove(match));
    });

    test.for(ofKind('finished'))('$game: a wish for a rematch is accepted', async (match) => {
      const blue = await connect(match, '1');
      blue.act({ type: 'rematch' });
      const { matchID } = (await blue.until(({ table }) => table.rematch.matchID)).table.rematch;

      const red = await connect(
        { ...match, matchID, credentials: { 1: match.credentials[0] } },
        '1',
      );
      expect(red.view.table).toMatchObject({
        status: 'playing',
        seats: [{ name: 'Blue' }, { name: 'Red' }],
        series: match.table.series.toReversed(),
      });
    });
  });

  describe('after six days with the host down', () => {
    beforeAll(() => serve(6 * DAY_MS));

    test('none has expired', async () => {
      for (const { matchID, record } of stored.matches) {
        const { steps } = await json(`${site.url}/api/matches/${matchID}/record`);
        expect(steps.slice(0, record.steps.length)).toMatchObject(record.steps);
      }
    });

    test.for(ofKind('timed'))('$game: nobody is charged for that time', async (match) => {
      const { status, clock } = await json(`${site.url}/api/matches/${match.matchID}`);
      const { side } = match.table.clock.running;
      expect([status, clock.running.side]).toEqual(['playing', side]);
      expect(clock.remainingMs[side]).toBeGreaterThan(match.table.clock.remainingMs[side] - 60_000);
      expect(clock.running.since).toBeGreaterThan(Date.now() - 60_000);
    });
  });
});
