import { beforeEach, describe, expect, test, vi } from 'vitest';
import { findCard } from '../../client/games';
import { isRunningMatch } from '../../client/games/carrom/practice/running-match';
import { parseGameLink } from '../../client/pages/local/game-link';
import { findRunningMatch, noteRunningMatch } from '../../client/records/running-matches';
import { Engine, newRecord } from '../../client/session/engine';
import { LocalSession } from '../../client/session/local-session';
import { saveSeat } from '../../client/storage/seats';
import { saveReportedSummaries } from '../../client/storage/summaries';
import { createBot } from '../../games/bots';
import { layoutOf } from '../../games/carrom/practice/layout';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
});

describe.each(['ringo', 'carrom'])('a running match of %s', async (name) => {
  const card = findCard(name);
  const view = await card.load();
  const whole = newRecord(view.game, { players: [{}, {}] });
  const engine = new Engine(view.game, whole);
  for (const bot = createBot(name, { level: 1, seed: 1 }); whole.steps.length <= 10;) {
    const from = whole.steps.at(-1);
    const playerID = from.ctx.currentPlayer;
    const { type, args } = (await bot.play(engine.stateOf(from), playerID)).action.payload;
    whole.steps.push(engine.play(from, { type: 'move', name: type, args, playerID }));
  }
  const after = (moves: number) => ({ ...whole, steps: whole.steps.slice(0, moves + 1) });
  const isKnown = (record, flags = {}) => findRunningMatch(view, { record, ...flags }) === 'm';
  const playTo = (moves: number) => noteRunningMatch(view, 'm', after(moves).steps);
  const report = (status: string) =>
    saveReportedSummaries([
      {
        matchID: 'm',
        gameName: name,
        status,
        playerID: '0',
        opponents: [],
        updatedAt: 0,
        asOf: 0,
        present: false,
      },
    ]);

  beforeEach(() => {
    stored.clear();
    saveSeat({ matchID: 'm', playerID: '0', credentials: 'key' });
    report('playing');
  });

  test('is known by its record, an older or a longer one, and a link, until it is over', () => {
    playTo(8);
    const position = view.writePosition(whole.steps[8].G);
    const linked = parseGameLink(card, view, { position }).value;
    const records = [after(8), after(7), after(10), linked];
    expect(records.map((record) => isKnown(record))).toEqual([true, true, true, true]);
    expect(isKnown(after(8), { ranked: true })).toBe(true);
    report('over');
    expect(records.some((record) => isKnown(record))).toBe(false);
  });

  test('is not taken for a game that only opens like it, nor for one against a bot', () => {
    playTo(2);
    expect([isKnown(after(2)), isKnown(after(2), { ranked: true })]).toEqual([true, false]);
    expect([isKnown(after(0)), isKnown(after(10))]).toEqual([false, false]);
    playTo(8);
    expect(isKnown(after(3))).toBe(false);
    expect(isKnown({ ...after(8), players: [{}, { bot: 1 }] }, { ranked: true })).toBe(false);
  });

  test.runIf(name === 'carrom')('is known on the practice table, from any seat', () => {
    playTo(8);
    const { G } = whole.steps[8];
    const rounded = G.pieces.map((piece) => ({
      ...piece,
      x: -Math.round(piece.x),
      y: -Math.round(piece.y),
    }));
    const layouts = [layoutOf(view.writePosition(G)), rounded, whole.steps[0].G.pieces];
    expect(layouts.map(isRunningMatch)).toEqual([true, true, false]);
    report('over');
    expect(isRunningMatch(rounded)).toBe(false);
  });

  test('gets no bot, hint, link or copy in a local game', () => {
    playTo(8);
    const findMove = vi.fn<() => never>();
    for (const players of [
      [{}, { bot: 5 }],
      [{ bot: 5 }, {}],
    ]) {
      const session = new LocalSession({
        game: view.game,
        record: { ...after(8), players },
        bots: { findMove, cancel() {}, stop() {} },
        botSeed: '',
        findRunningMatch: (record) => findRunningMatch(view, { record }),
      });
      session.start();
      session.bots.seekHint();
      expect([session.knowsAll, session.wholeState()]).toEqual([false, undefined]);
      session.stop();
    }
    expect(findMove).not.toHaveBeenCalled();
  });
});
