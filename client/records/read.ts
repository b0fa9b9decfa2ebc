import { CreateGameReducer } from 'boardgame.io/internal';
import type { TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { GameCard, GameView, Reading } from '../games/contract';
import { actionOf, canShow, newRecord, stateAt } from '../session/engine';
import { findJSON, parseRecord } from './parse';
import { text } from './text';

const MAX_MEGABYTES = 8;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

export interface Opened {
  record: MatchRecord;
  /** Why the record may not be what it seems. It can still be shown. */
  doubt?: string;
}

type Player = (steps: Step[], index: number, move: NonNullable<Step['move']>) => Step | undefined;

/** Plays a move from a step by today's rules. An illegal move gives nothing. */
function playerOf(game: TableGame): Player {
  const reducer = CreateGameReducer({ game });
  return (steps, index, move) => {
    const before = stateAt(game, steps, index);
    if (move.name in Object.prototype) return undefined;
    const { G, ctx, _stateID } = reducer(before, actionOf(move));
    return _stateID === before._stateID ? undefined : { G, ctx, move };
  };
}

/** JSON with its keys in order, since tools that reformat a file may sort them. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, member: unknown) =>
    member?.constructor === Object
      ? Object.fromEntries(Object.entries(member).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

/** Each move is tried from the position saved before it, so a record outlives a retuned rule. */
function check(view: GameView, record: MatchRecord): Reading<Opened> {
  const play = playerOf(view.game);
  const { steps, players } = record;
  let doubt: string | undefined;
  for (const [index, step] of steps.entries()) {
    const { move } = step;
    try {
      if (move && index > 0) {
        const played = play(steps, index - 1, move);
        const written = `${move.name}(${JSON.stringify(move.args).slice(1, -1).slice(0, 80)})`;
        if (!played) return { error: text().illegal(index, written) };
        if (canonical(played.G) !== canonical(step.G)) doubt ??= text().differs(index);
      } else if (index > 0 && (index < steps.length - 1 || step.ctx.gameover === undefined)) {
        return { error: text().badField(`steps.${index}.move`) };
      }
      if (!canShow(view, step, players.length)) return { error: text().badStep(index) };
    } catch {
      return { error: text().badStep(index) };
    }
  }
  return { value: { record, doubt } };
}

async function readJSON(written: string, cards: GameCard[]): Promise<Reading<Opened>> {
  const parsed = parseRecord(written);
  if ('error' in parsed) return parsed;
  const card = cards.find(({ name }) => name === parsed.value.game);
  if (!card) return { error: text().unknownGame(parsed.value.game.slice(0, 40)) };
  return check(await card.load(), parsed.value);
}

async function readMoveList(written: string, cards: GameCard[]): Promise<Reading<Opened>> {
  let firstError: string | undefined;
  for (const card of cards) {
    const { game, moveList } = await card.load();
    const list = moveList?.read(written);
    if (!list || 'error' in list) {
      firstError ??= list?.error;
      continue;
    }
    const players = Array.from({ length: card.playerCounts[0] }, () => ({}));
    const record = newRecord(game, { players, setupData: list.value.setupData });
    const play = playerOf(game);
    for (const [index, move] of list.value.moves.entries()) {
      const step = play(record.steps, index, {
        ...move,
        playerID: record.steps[index].ctx.currentPlayer,
      });
      if (!step) return { error: text().illegal(index + 1, move.args.join(' ')) };
      record.steps.push(step);
    }
    return { value: { record } };
  }
  return { error: firstError ?? text().notARecord };
}

/** Windows editors save "Unicode" as UTF-16, which its byte order mark gives away. */
async function decode(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** Reads a file or pasted text: a JSON record of any of these games, or a plain move list. */
export async function readRecord(
  source: Blob | string,
  cards: GameCard[],
): Promise<Reading<Opened>> {
  const size = typeof source === 'string' ? source.length : source.size;
  if (size > MAX_BYTES) return { error: text().tooLarge(MAX_MEGABYTES) };
  const written = typeof source === 'string' ? source : await decode(source);
  if (written.trim() === '') return { error: text().empty };
  return findJSON(written) >= 0 ? readJSON(written, cards) : readMoveList(written, cards);
}
