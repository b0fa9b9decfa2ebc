import type { Ctx, Game } from 'boardgame.io';

export type ScriptAction =
  | { kind: 'move'; name: string; args?: unknown[]; stale?: boolean }
  | { kind: 'event'; name: string; args?: unknown[] }
  | { kind: 'undo' | 'redo' };

export type Picker = <T>(choices: readonly T[]) => T;

/** A game, and the actions that a script chooses from. Some of them are against the rules. */
export interface TestGame<G = never> {
  game: Game<G, never> & { name: string };
  candidates(turn: { G: G; ctx: Ctx; playerID: string; pick: Picker }): ScriptAction[];
}

export const move = (name: string, ...args: unknown[]) => ({ kind: 'move', name, args }) as const;
export const event = (name: string, ...args: unknown[]) => ({ kind: 'event', name, args }) as const;

export const bySeat = <T>(ctx: Ctx, value: (seat: string) => T): Record<string, T> =>
  Object.fromEntries(ctx.playOrder.map((seat) => [seat, value(seat)]));
