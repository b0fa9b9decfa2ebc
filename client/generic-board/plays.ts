// What a seat may do now, and how a move's arguments are written and read.

import type { Ctx, Game, PlayerID } from 'boardgame.io';
import type { ProcessGameConfig } from 'boardgame.io/internal';
import JSON5 from 'json5';
import { readListed, type ListedPlay } from '../../games/listed';
import type { Parsed } from '../../games/parse';
import type { Position } from '../../games/traits';

export type Rules = ReturnType<typeof ProcessGameConfig>;

/** The moves of the seat's stage, or else of the phase, or else of the game. */
export function openMoves({ moveNames, flow }: Rules, ctx: Ctx, seat: PlayerID): string[] {
  return moveNames.filter((name) => flow.getMove(ctx, name, seat));
}

/** What `ai.enumerate` lists, or what it threw: it may look for a secret that the view lacks. */
export function listPlays(
  { ai }: Pick<Game, 'ai'>,
  { G, ctx }: Position,
  seat: PlayerID,
): Parsed<ListedPlay[], string> {
  try {
    return { value: (ai?.enumerate(G, ctx, seat) ?? []).map(readListed) };
  } catch (error) {
    return { error: String(error) };
  }
}

/** Arguments as they would stand between a call's brackets. */
export function writeArguments(args: unknown[]): string {
  return JSON5.stringify(args, { space: 1 })
    .replace(/,?\n *(?=[\]}])|(?<=[[{])\n */g, '')
    .replace(/\n */g, ' ')
    .slice(1, -1);
}

export function writeCall({ name, args }: Pick<ListedPlay, 'name' | 'args'>): string {
  return `${name}(${writeArguments(args)})`;
}

function parseLiterals(text: string): unknown[] | undefined {
  try {
    return JSON5.parse<unknown[]>(`[${text}\n]`);
  } catch {
    return undefined;
  }
}

/** Reads literals, and runs no code. Nothing if the text is not a list of them. */
export function parseArguments(text: string): unknown[] | undefined {
  // Phones turn quotes into curly ones as they are typed.
  return parseLiterals(text) ?? parseLiterals(text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'"));
}
