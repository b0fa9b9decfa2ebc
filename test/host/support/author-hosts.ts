// Hosts with the options that authors' servers use. A test picks one with `useHost`.

import { createHost } from '../../../worker/host';
import { createSite } from '../../../worker/site';
import { HighCard } from '../../author/cards/game';
import { Auction, Careless, HiddenNim, Nim, Sketch, Tally } from './games';
import { clumsy, ladder } from './ladder';
import { PARTY_GAMES } from './party-games';

const games = [Tally, Sketch, Auction, Careless, Nim, HiddenNim, HighCard, ...PARTY_GAMES];
const limits = { botPauseMs: 0 };

/** What the hooks were called with, and how they are to behave. */
export const hookState = { calls: [] as object[], fault: undefined as string | undefined };

function hook(name: string, answer = (_event): unknown => undefined) {
  return (event, env) => {
    hookState.calls.push({ hook: name, ...structuredClone(event), hasEnv: 'MATCHES' in env });
    if (event.G) event.G.total = -1;
    if (hookState.fault === 'throws') throw new Error(`${name} threw`);
    return hookState.fault === 'hangs' ? new Promise(() => {}) : answer(event);
  };
}

const REFUSALS = { Banned: { refuse: 'You are banned' }, Unwanted: false };

export const AUTHOR_HOSTS = {
  plain: createSite({ name: 'Plain', games, limits, bots: true, origins: [false] }),
  permissive: createHost({ games, limits, permissive: true, origins: 'https://page.example' }),
  hooks: createHost({
    games,
    limits,
    hooks: {
      onJoin: hook('onJoin', ({ playerName }) => REFUSALS[playerName]),
      onMove: hook('onMove'),
      onGameOver: hook('onGameOver'),
    },
  }),
  extended: createHost({
    games,
    limits,
    bots: true,
    extensions: [clumsy, ladder],
    hooks: {
      onCreate: hook('onCreate', ({ body }) => REFUSALS[body.who]),
      onJoin: hook('onJoin'),
      onMove: hook('onMove'),
      onGameOver: hook('onGameOver'),
    },
    authenticateCredentials: (given, { credentials }) => given === `token of ${credentials}`,
  }),
  // As in boardgame.io's manual: a seat keeps a user's id, and any token of that user opens it.
  accounts: createHost({
    games,
    async generateCredentials(ctx) {
      const token = ctx.request.headers['authorization'] ?? ctx.throw(401, 'Sign in first');
      if (!token.includes(':')) ctx.throw('That is no token');
      return token.split(':')[0];
    },
    async authenticateCredentials(token, player) {
      if (token === 'breaks') throw new Error('the accounts are down');
      return token?.includes(':') === true && token.split(':')[0] === player.credentials;
    },
  }),
  generated: createHost({ games, generateCredentials: () => `pass-${crypto.randomUUID()}` }),
  checked: createHost({
    games,
    authenticateCredentials: (given, { credentials }) => given === `Bearer ${credentials}`,
  }),
};
