// An update may be the very delta that is stored. It must still bring a client to its own view.

import type { Game } from 'boardgame.io';
import { expect, test } from 'vitest';
import { patch } from '../../protocol/delta';
import type { Update } from '../../protocol/frames';
import { asJson } from '../../protocol/json';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { hostGame } from '../../worker/host/hosted-game';
import { updateFrames } from '../../worker/host/match/core/frames';
import { applyPlay } from '../../worker/host/match/core/play';
import { newMatch } from '../../worker/host/match/core/setup';
import { viewOf } from '../../worker/host/match/core/views';

const Dice: Game = {
  name: 'dice',
  setup: () => ({ total: 0 }),
  moves: {
    add: ({ G }, amount) => void (G.total += amount),
    roll: ({ G, random }) => void (G.total += random.D6()),
    whisper: { move: () => {}, redact: true },
  },
};

test.each([
  ['no secret', {}],
  ['disableLog', { disableLog: true }],
  ['a playerView', { playerView: ({ G, playerID }) => (playerID === '0' ? G : {}) }],
])("in a game with %s, each update leads to the viewer's view and no more", (_, fields) => {
  const game = hostGame({ ...Dice, ...fields });
  const origin = { matchID: 'm', seed: 'the-seed', now: 0 };
  let match = newMatch(game, { gameName: 'dice', numPlayers: 2 }, origin, DEFAULT_LIMITS);
  for (const [stateID, name] of ['add', 'roll', 'add', 'whisper', 'add', 'roll'].entries()) {
    const play = { type: 'move', name, args: [stateID], stateID } as const;
    const request = { seat: '0', play, playedAt: 0 };
    const { step } = applyPlay(match, request, () => match.step, 0, DEFAULT_LIMITS);
    const frameFor = updateFrames(match, { ...match, step }, { seats: new Map(), spectators: 0 });
    for (const viewer of ['0', '1', null]) {
      const { state, log } = asJson(frameFor(viewer)) as Update;
      const [from, to] = [match.step, step].map((each) => asJson(viewOf(game, each, viewer)));
      expect({ state: patch(from.state, state), log: patch(from.log, log) }).toEqual(to);
    }
    match = { ...match, step };
  }
});
