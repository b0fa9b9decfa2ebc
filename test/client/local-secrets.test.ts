/** Local play of games with secrets, stages, events and plugin state. */
import { PluginPlayer } from 'boardgame.io/plugins';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { writeRecord } from '../../client/match-view/downloads';
import { parseRecord } from '../../client/records/parse-record';
import { readRecord } from '../../client/records/read';
import { newRecord } from '../../client/session/engine';
import { LocalSession } from '../../client/session/local-session';
import { actingSeat, mySeatToMove, playAs, playInOneGo } from '../../client/session/session';
import { Ringo } from '../../games';
import { seededRandom } from '../../games/random';
import { createGenericBot } from '../../games/generic-bot';
import { hasSecrets } from '../../games/secrets';
import { HighCard } from '../author/cards/game';
import { Ballot, Marked, marksIn, Melee } from '../host/support/party-games';
import { Bidding } from './bidding';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

const viewFor = (game) => ({ game, parseState: (G) => ({ value: G }) });
const people = (count) => Array.from({ length: count }, () => ({}));

function open(game, record, { answer, ...options } = {}) {
  const requests = [];
  async function findMove(request) {
    requests.push(request);
    if (answer) return answer(request);
    const bot = createGenericBot(game, { ...request.options, level: 1 });
    const { payload } = (await bot.play(request.state, request.playerID)).action;
    return { name: payload.type, args: payload.args };
  }
  const bots = { findMove, cancel() {}, stop() {} };
  const session = new LocalSession({ game, record, bots, botSeed: 'seed', ...options });
  session.start();
  return Object.assign(session, { requests });
}

const start = (game, players, options?) => open(game, newRecord(game, { players }), options);

/** Opens a game as a page does from storage. */
function reload(session) {
  const saved = JSON.parse(JSON.stringify(session.record()));
  return open(session.game, parseRecord(viewFor(session.game), saved).value);
}

const shown = (session) => session.visible(session.cursor.shown.value);
const play = (session, name, ...args) => playAs(session, { type: 'move', name, args });
const movers = ({ history }) => history.steps.value.slice(1).map(({ move }) => move?.playerID);

/** Takes the device if it is being passed, and plays the first card in hand. */
function playCard(session) {
  session.device?.showTo(mySeatToMove(session));
  const { G, ctx } = shown(session);
  const [{ move, args }] = HighCard.ai.enumerate(G, ctx, session.viewer);
  play(session, move, ...args);
}

/** Expects nothing that the session gives its page to hold a card that the viewer has not seen. */
function expectSecretsKept(session) {
  const steps = session.history.steps.value.map((step) => session.visible(step));
  const log = session.logTo(steps.at(-1));
  const isOther = (seat) => `${seat}` !== session.viewer;
  for (const { G, move, plugins } of [...steps, ...session.visibleRecord().steps]) {
    const hidden = [G.deck, ...G.hands.filter((_, seat) => isOther(seat))].flat();
    expect(new Set(hidden)).toEqual(new Set([null]));
    expect(plugins?.random.data).toBeUndefined();
    expect(move?.name === 'answer' && isOther(move.playerID) ? move.args : []).toEqual([]);
  }
  const answers = log.map(({ action }) => action.payload).filter(({ type }) => type === 'answer');
  expect(answers.filter(({ playerID, args }) => isOther(playerID) && args)).toEqual([]);
  expect([session.knowsAll, session.canUndo]).toEqual([false, false]);
}

describe('people at one device', () => {
  test.each([2, 3, 4])('%i play to the end, each behind the cover, with reloads', (count) => {
    let session = start(HighCard, people(count));
    while (!shown(session).ctx.gameover) {
      const seat = mySeatToMove(session);
      const mustPass = seat !== session.viewer;
      expect(session.device.covered.value).toBe(mustPass);
      expectSecretsKept(session);
      session.device.showTo(seat);
      expectSecretsKept(session);

      const resumed = reload(session);
      expect(resumed.device.covered.value).toBe(true);
      resumed.device.passTo(seat);
      for (const each of [session, resumed]) playCard(each);
      expect(movers(session).at(-1)).toBe(seat);
      expect(resumed.history.steps.value).toEqual(session.history.steps.value);
      expect(resumed.logTo(shown(resumed)).length).toBe(session.logTo(shown(session)).length);
      if (movers(session).length % 3 === 0) session = reload(session);
    }
    expect(session.knowsAll).toBe(true);
  });

  test('the one who moved may look again, but not play for the next', () => {
    const session = start(HighCard, people(2));
    playCard(session);
    expect([session.viewer, session.device.lastHolder]).toEqual([null, '0']);
    session.device.showTo('0');
    play(session, 'answer', session.history.latest.value.G.hands[1][0]);
    expect([session.viewer, movers(session)]).toEqual(['0', ['0']]);
    session.device.passTo('1');
    expect(session.device.covered.value).toBe(true);
  });

  test('any of the active seats may go first, and does not get another’s hint', async () => {
    const session = start(HighCard, people(3));
    playCard(session);
    session.device.showTo('1');
    session.bots.seekHint();
    await vi.runAllTimersAsync();
    expect(shown(session).G.hands[1]).toContain(session.bots.hint.args[0]);
    session.device.passTo('2');
    expect([session.viewer, session.bots.hint]).toEqual([null, undefined]);
    session.device.showTo('2');
    expect(session.bots.hint).toBeUndefined();
    playCard(session);
    expect([movers(session), mySeatToMove(session)]).toEqual([['0', '2'], '1']);
  });

  test('a secret that is kept from all of them needs no cover', () => {
    const Mines = {
      name: 'mines',
      setup: () => ({ mine: 3 }),
      moves: { dig: () => {} },
      turn: { maxMoves: 1 },
      playerView: () => ({}),
    };
    const session = start(Mines, people(2));
    play(session, 'dig');
    expect([actingSeat(session), shown(session).G]).toEqual(['1', {}]);
  });

  test('two equal hands are secrets all the same', () => {
    const playerView = ({ playerID }) => ({ role: playerID && 'villager' });
    expect(start({ name: 'roles', playerView }, people(2)).device.covered.value).toBe(true);
  });

  test('a game with no view for spectators is covered all the same', () => {
    const playerView = ({ G, playerID }) => ({ cards: G.hands[playerID].length, seat: playerID });
    const session = start({ ...HighCard, playerView }, people(2));
    expect([session.device.covered.value, shown(session).G]).toEqual([true, {}]);
    expect(session.logTo(shown(session))).toEqual([]);
    session.device.showTo('0');
    expect(shown(session).G).toEqual({ cards: 3, seat: '0' });
  });

  test('a plugin’s view is a secret too', () => {
    const player = PluginPlayer({
      setup: (seat) => ({ word: `word ${seat}` }),
      playerView: (players, seat) => ({ [seat]: players[seat] }),
    });
    const session = start({ name: 'words', plugins: [player] }, people(2));
    expect(session.device.covered.value).toBe(true);
    session.device.showTo('0');
    expect(shown(session).plugins.player.data.players).toEqual({ 0: { word: 'word 0' } });
  });

  test('running a game without secrets does not give it any', () => {
    const game = { ...Ringo, playerView: undefined };
    const session = start(game, people(2));
    play(session, 'move', 'b5', 'b4');
    expect([hasSecrets(game), session.knowsAll, session.canUndo]).toEqual([false, true, true]);
  });
});

describe('bots', () => {
  test('they and the hints see only their seat’s view, through a whole match', async () => {
    const session = start(HighCard, [{}, { bot: 1 }, { bot: 1 }, { bot: 1 }]);
    session.bots.seekHint();
    while (!shown(session).ctx.gameover) {
      expectSecretsKept(session);
      playCard(session);
      await vi.runAllTimersAsync();
    }
    expect(new Set(session.requests.map(({ playerID }) => playerID)).size).toBe(4);
    for (const { state, playerID } of session.requests) {
      const seen = [state.G.deck, ...state.G.hands].map((cards) => cards.some(Boolean));
      expect(seen).toEqual([false, ...['0', '1', '2', '3'].map((seat) => seat === playerID)]);
      expect(state.plugins.random.data).toBeUndefined();
    }
  });

  const Race = {
    name: 'race',
    setup: () => ({ steps: 0 }),
    moves: { step: ({ G }) => ({ steps: G.steps + 1 }) },
    turn: { activePlayers: { all: 'running' } },
    endIf: ({ G }) => G.steps === 4,
  };
  const step = { name: 'step', args: [] };

  test('those that are always active take turns', async () => {
    const session = start(Race, [{}, { bot: 1 }, { bot: 1 }], { answer: () => step });
    await vi.runAllTimersAsync();
    expect(movers(session)).toEqual(['1', '2', '1', '2']);
    expect(reload(session).history.latest.value.ctx.gameover).toBe(true);
  });

  test('one that may only react does so once to each move', async () => {
    const turn = { activePlayers: { currentPlayer: 'act', others: 'react' } };
    const session = start({ ...Race, turn, endIf: undefined }, [{}, { bot: 1 }], {
      answer: () => step,
    });
    await vi.runAllTimersAsync();
    play(session, 'step');
    await vi.runAllTimersAsync();
    expect(movers(session)).toEqual(['1', '0', '1']);
  });

  test('one without a move holds nobody up', async () => {
    const answer = ({ playerID }) => (playerID === '2' ? step : undefined);
    const session = start(Race, [{}, { bot: 1 }, { bot: 1 }], { answer });
    await vi.runAllTimersAsync();
    expect([movers(session), session.bots.stuck.value]).toEqual([['2', '2', '2', '2'], false]);
  });

  test('one whose move is refused says so, and tries another way when asked', async () => {
    const session = start(HighCard, [{ bot: 1 }, {}], {
      answer: () => ({ name: 'lead', args: [0] }),
    });
    await vi.runAllTimersAsync();
    expect(session.bots.stuck.value).toBe(true);
    session.bots.askToMove();
    expect(new Set(session.requests.map(({ options }) => options.seed)).size).toBe(2);
  });
});

describe('what a board does besides moves', () => {
  const endTurn = { type: 'event', name: 'endTurn', args: [] };

  test('undo and redo keep within the turn, and to what the game allows', () => {
    const moves = { ...Bidding.moves, roll: { move: () => {}, undoable: false } };
    const session = start({ ...Bidding, moves }, people(2));
    const after = (type) => {
      playAs(session, { type });
      return [shown(session).G.total, session.refusal.value?.code];
    };
    play(session, 'add', 1);
    play(session, 'add', 2);
    expect(['undo', 'undo', 'undo', 'redo', 'redo', 'redo'].map(after)).toEqual([
      [1, undefined],
      [0, undefined],
      [0, 'not-allowed'],
      [1, undefined],
      [3, undefined],
      [3, 'not-allowed'],
    ]);
    play(session, 'roll');
    expect(after('undo')).toEqual([3, 'not-allowed']);
    playAs(session, endTurn);
    expect([after('undo'), actingSeat(session)]).toEqual([[3, 'not-allowed'], '1']);
  });

  test('plays made in one go are all one seat’s', async () => {
    const table = { playoutMs: () => 500 };
    const moves = { add: Bidding.moves.add, finish: ({ events }) => events.endTurn() };
    const session = start({ ...Bidding, playerView: undefined, turn: {}, moves, table }, people(2));
    const go = playInOneGo(session);
    for (const name of ['add', 'finish', 'add']) go({ type: 'move', name, args: [1] });
    expect(movers(session)).toEqual(['0', '0']);
  });

  test('the log has its metadata and events, also after a reload', () => {
    const moves = { say: ({ log }, word) => log.setMetadata(word) };
    const session = start({ name: 'talk', moves }, people(2));
    play(session, 'say', 'hello');
    playAs(session, endTurn);
    const log = session.logTo(shown(session));
    expect(log).toMatchObject([
      { metadata: 'hello' },
      { action: { payload: { type: 'endTurn' } } },
    ]);
    expect(reload(session).logTo(shown(session))).toEqual(log);
  });

  test('a refusal has its cause, and a move that throws changes nothing', () => {
    const moves = { fail: ({ G }) => G.no.such };
    const session = start({ name: 'broken', moves, events: { endTurn: false } }, people(2));
    play(session, 'fail');
    expect(session.refusal.value.message).toMatch(/^fail threw TypeError/);
    playAs(session, endTurn);
    expect([session.refusal.value.code, movers(session)]).toEqual(['unknown-move', []]);
  });

  test('nothing is played from the replay', () => {
    const session = start(Bidding, people(2));
    play(session, 'add', 1);
    session.cursor.goTo(0);
    play(session, 'add', 1);
    session.undo();
    expect(movers(session)).toEqual(['0']);
  });
});

describe('a downloaded record opens', () => {
  async function reopen(game, record) {
    vi.useRealTimers();
    const cards = [{ name: game.name, load: async () => viewFor(game) }];
    const { value, error } = await readRecord(writeRecord(record), cards);
    expect([error, value?.warning]).toEqual([undefined, undefined]);
    return open(game, value.record, { review: true });
  }

  test('in mid-match as its viewer saw it, and after the end with every hand', async () => {
    const session = start(HighCard, people(2));
    playCard(session);
    session.device.showTo('1');
    const partial = await reopen(HighCard, session.visibleRecord());
    expect([partial.viewer, partial.knowsAll, shown(partial).G]).toEqual([
      '1',
      false,
      shown(session).G,
    ]);

    while (!shown(session).ctx.gameover) playCard(session);
    const whole = await reopen(HighCard, session.visibleRecord());
    for (const index of [1, 0]) {
      whole.cursor.goTo(index);
      expect(shown(whole).G.hands[index]).toEqual(
        session.history.steps.value[index].G.hands[index],
      );
    }
  });

  test('with events and dice, also as the host writes it: without the event or the seed', async () => {
    const game = { ...Bidding, playerView: undefined };
    const session = start(game, people(2));
    playAs(session, { type: 'event', name: 'endTurn', args: [] });
    play(session, 'roll');
    const record = session.visibleRecord();
    expect((await reopen(game, record)).record()).toEqual(record);
    await reopen(game, {
      ...record,
      steps: record.steps.map(({ move, G, ctx }) => ({ move, G, ctx })),
    });
  });
});

test('when one of three resigns, the other two have not won', () => {
  const session = start({ name: 'three', moves: {} }, people(3));
  session.resign();
  expect(shown(session).ctx.gameover).toMatchObject({ winners: [], losers: ['0'] });
});

test.for([1, 2, 3, 4, 5, 6])(
  'whatever people at one device do, none is shown another’s secret: seed %i',
  (seed) => {
    const random = seededRandom(seed);
    const choose = (list) => list[Math.floor(random() * list.length)];
    const seen = new Map();
    let session = start(Marked, people(2 + (seed % 3)));
    function look() {
      const steps = session.history.steps.value.map((step) => session.visible(step));
      const all = [
        steps,
        session.logTo(steps.at(-1)),
        session.visibleRecord(),
        session.refusal.value?.problem,
      ];
      for (const mark of marksIn(JSON.stringify(all))) {
        expect(seen.get(mark) ?? session.viewer, mark).toBe(session.viewer);
        expect([session.viewer, mark[0] + mark[1]]).toEqual([
          expect.any(String),
          expect.not.stringMatching('ne'),
        ]);
        seen.set(mark, session.viewer);
      }
    }
    for (let count = 0; count < 80; count++) {
      look();
      session.device.showTo(mySeatToMove(session));
      look();
      const { G, ctx } = shown(session);
      const what = choose([
        'discard',
        'discard',
        'draw',
        'tax',
        'endTurn',
        'undo',
        'redo',
        'back',
        'reload',
      ]);
      if (what === 'reload') session = reload(session);
      else if (what === 'back') session.undo();
      else if (what === 'undo' || what === 'redo') playAs(session, { type: what });
      else if (what === 'endTurn') playAs(session, { type: 'event', name: what, args: [] });
      else
        play(
          session,
          ctx.activePlayers ? 'pay' : what,
          G.hands[session.viewer][0],
          `note~${count}~`,
        );
    }
    expect(seen.size).toBeGreaterThan(10);
  },
);

test('a vote by the name of a move is not shown to the next voter, also after a reload', () => {
  let session = start(Ballot, people(3));
  for (const name of ['aye', 'nay', 'aye']) {
    session = reload(session);
    session.device.showTo(mySeatToMove(session));
    play(session, name);
  }
  session.device.showTo('1');
  const latest = session.history.latest.value;
  const logged = session.logTo(latest).filter(({ action }) => action.type === 'MAKE_MOVE');
  expect(logged.map(({ action }) => action.payload.type)).toEqual(['?', 'nay', '?']);
  expect(JSON.stringify(session.visibleRecord())).not.toContain('"aye"');
});

test('where the others may react, the device follows the turn, and can be lent to one of them', () => {
  const session = start(Melee, people(3));
  play(session, 'score');
  expect(actingSeat(session)).toBe('1');
  session.device.passTo('2');
  play(session, 'heckle');
  expect([movers(session), actingSeat(session)]).toEqual([['0', '2'], '1']);
});
