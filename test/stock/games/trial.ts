import type { Ctx, Game } from 'boardgame.io';

export type Action =
  | { kind: 'move'; name: string; args?: unknown[]; stale?: boolean }
  | { kind: 'event'; name: string; args?: unknown[] }
  | { kind: 'undo' | 'redo' };

export type Pick = <T>(choices: readonly T[]) => T;

/** A test game, and what a script tries in it. Some of the tries are against the rules. */
export interface Trial<G = never> {
  game: Game<G, never> & { name: string };
  tries(turn: { G: G; ctx: Ctx; playerID: string; pick: Pick }): Action[];
}

export const move = (name: string, ...args: unknown[]) => ({ kind: 'move', name, args }) as const;
export const event = (name: string, ...args: unknown[]) => ({ kind: 'event', name, args }) as const;

export const bySeat = <T>(ctx: Ctx, value: (seat: string) => T): Record<string, T> =>
  Object.fromEntries(ctx.playOrder.map((seat) => [seat, value(seat)]));
