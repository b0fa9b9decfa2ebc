// boardgame.io 0.49 calls a game's functions as `(G, ctx, ...args)`, with the plugins' APIs and the
// `playerID` in `ctx`. Version 0.50 calls them as `({ G, ctx, playerID, ...apis }, ...args)`.

import type { Game } from 'boardgame.io';
import { PlayerView } from 'boardgame.io/core';

type Context = { G: unknown; ctx: object };
type Method = (context: Context, ...args: unknown[]) => unknown;
type OldMethod = (G: unknown, ctx: object, ...args: unknown[]) => unknown;

/** The fields of a game in which every function, at any depth, has that signature. */
const RULE_FIELDS = ['moves', 'turn', 'phases', 'endIf', 'onEnd'] as const;

function toOld(method: Method): OldMethod {
  return (G, ctx, ...args) => method({ ...ctx, G, ctx }, ...args);
}

function toNew(method: OldMethod): Method {
  return ({ G, ctx, ...apis }, ...args) => method(G, { ...ctx, ...apis }, ...args);
}

function allToOld(value: unknown): unknown {
  if (typeof value === 'function') return toOld(value as Method);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, allToOld(part)]));
}

/**
 * Makes a game that is written for 0.50 run on the installed boardgame.io, which may be 0.49. It
 * covers what Tavolo's own games use, which leaves out `playerView`, `undoable` and `redact`.
 */
export function forInstalledVersion<AnyGame extends object>(written: AnyGame): AnyGame {
  // boardgame.io does not export its version, but this function has the signature in question.
  if (PlayerView.STRIP_SECRETS!.length === 1) return written;

  const game = written as Game;
  const setup = game.setup as unknown as Method;
  return {
    ...written,
    ...Object.fromEntries(RULE_FIELDS.map((field) => [field, allToOld(game[field])])),
    setup: (ctx: object, setupData: unknown) => toOld(setup)(undefined, ctx, setupData),
    plugins: game.plugins?.map((plugin) => {
      const wrap = plugin.fnWrap as ((method: Method, type: unknown) => Method) | undefined;
      if (!wrap) return plugin;
      const fnWrap = (method: OldMethod, type: unknown): OldMethod =>
        toOld(wrap(toNew(method), type));
      return { ...plugin, fnWrap };
    }),
  };
}
