/** Opens a record or a move list that a person has chosen or pasted, and checks every move. */
import JSON5 from 'json5';
import { hasSecrets } from '../../games/secrets';
import { readOutcome } from '../../games/outcome';
import type { TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { GameCard, Reading } from '../games/contract';
import { actionOf, Engine, newRecord } from '../session/engine';
import { fromRecordSteps, toRecordSteps } from '../session/history';
import { parseRecordHeader, parseRecordOf, quote } from './parse-record';
import { text } from './text';

const MAX_MEGABYTES = 8;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

/** A move can take milliseconds to check, so the page gets a turn now and then in a long record. */
const MOVES_BETWEEN_PAUSES = 25;

export interface OpenedRecord {
  record: MatchRecord;
  /** Why the record may not be what it seems. It can still be shown. */
  warning?: string;
}

/**
 * The parser's memory grows with the number of arrays and objects, so they are counted first. A
 * real record at the size limit has a third as many.
 */
const MAX_CONTAINERS = 500_000;

/** Where the JSON starts, or -1. People pass records around under a title, or in a code fence. */
function findJSON(written: string): number {
  return written.search(/\{\s*("|$)/);
}

export function hasMoreContainers(json: string, limit: number): boolean {
  const opening = /[[{]/g;
  for (let count = 0; count <= limit; count++) if (!opening.test(json)) return false;
  return true;
}

/** JSON5 forgives trailing commas, and says where it stopped in the same way in every browser. */
function parseJSON(written: string): Reading<unknown> {
  const start = findJSON(written);
  const json = written
    .slice(start)
    .trimEnd()
    .replace(/\n[ \t]*```[^]*|```$/, '')
    // The parser would log a warning for every one of these line separators.
    .replace(/[\u2028\u2029]/g, ' ');
  if (hasMoreContainers(json, MAX_CONTAINERS)) return { error: text().tooManyValues };
  try {
    return { value: JSON5.parse(json) };
  } catch (error) {
    const { message, lineNumber, columnNumber } = error as Error &
      Record<'lineNumber' | 'columnNumber', number>;
    const linesBefore = written.slice(0, start).split('\n');
    const line = lineNumber + linesBefore.length - 1;
    const column = columnNumber + (lineNumber === 1 ? linesBefore.at(-1)!.length : 0);
    const cutOff = message.includes('end of input');
    return { error: cutOff ? text().cutOff(line) : text().badJSON(line, column) };
  }
}

/** What a move decides, as JSON with its keys in order, since a tool may have sorted a file's. */
export function comparable({ G, ctx }: Step): string {
  return JSON.stringify([G, ctx.currentPlayer, { gameover: ctx.gameover }], (_, member: unknown) =>
    member?.constructor === Object
      ? Object.fromEntries(Object.entries(member).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

/** Whether a step rolled dice whose seed the record lacks, as the host's does. */
function hasUnknownDice(engine: Engine, from: Step, played: Step): boolean {
  const diceOf = ({ plugins }: Pick<Step, 'plugins'>): string =>
    JSON.stringify(plugins?.random?.data);
  return diceOf(from) === undefined && diceOf(played) !== diceOf(engine.stateOf(from));
}

/** Tries the action of a step. Returns why the step is refused, or why it is doubtful. */
function checkStep(
  engine: Engine,
  steps: Step[],
  index: number,
): { error?: string; warning?: string } {
  const [from, step] = [steps[index - 1], steps[index]];
  const { gameover } = step.ctx;
  const action = actionOf(step);
  // An older record lacks players' events, and none has the arguments of a redacted move.
  if (action ? step.redact && action.args.length === 0 : engine.takesEvents) return {};
  // For a seat that is out, the host may send an event that no player can.
  if (step.event && step.standIn) return {};

  if (action) {
    const played = engine.play(from, action);
    if (!played) {
      const args = JSON.stringify(action.args).slice(1, -1);
      return { error: text().illegal(index, quote(`${action.name}(${args})`)) };
    }
    if (comparable(played) === comparable(step) || hasUnknownDice(engine, from, played)) return {};
  } else if (index < steps.length - 1 || gameover === undefined) {
    // Only an ending that the table made, such as a resignation, comes without a move.
    return { error: text().badField(`steps.${index}.move`) };
  }
  // A game may end as it likes, but an ending that its rules do not give has to name a result.
  if (gameover !== undefined && !readOutcome(step.ctx)) {
    return { error: text().badField(`steps.${index}.ctx.gameover.winner`) };
  }
  return action ? { warning: text().differs(index) } : {};
}

/**
 * Tries each move from the position saved before it, not from the start. So a record still opens
 * after the physics is retuned, with a warning that a move now leads elsewhere.
 */
async function checkMoves(game: TableGame, record: MatchRecord): Promise<Reading<OpenedRecord>> {
  const steps = fromRecordSteps(record.steps);
  if (steps[0].move) return { error: text().badField('steps.0.move') };
  // Moves cannot be tried on one viewer's view.
  if (record.viewer !== undefined && hasSecrets(game)) return { value: { record } };
  const engine = new Engine(game, record);
  let warning: string | undefined;
  for (let index = 1; index < steps.length; index++) {
    if (index % MOVES_BETWEEN_PAUSES === 0) await new Promise((resolve) => setTimeout(resolve));
    const found = checkStep(engine, steps, index);
    if (found.error) return { error: found.error };
    warning ??= found.warning;
  }
  return { value: { record, warning } };
}

async function readJSON(written: string, cards: GameCard[]): Promise<Reading<OpenedRecord>> {
  const json = parseJSON(written);
  const header = 'error' in json ? json : parseRecordHeader(json.value);
  if ('error' in header) return header;
  const card = cards.find(({ name }) => name === header.value.game);
  if (!card) return { error: text().unknownGame(quote(header.value.game)) };
  const view = await card.load();
  const record = parseRecordOf(view, header.value);
  return 'error' in record ? record : checkMoves(view.game, record.value);
}

/** A move list does not have to name its game, so each game that has a written form tries it. */
async function readMoveList(written: string, cards: GameCard[]): Promise<Reading<OpenedRecord>> {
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
    const engine = new Engine(game, record);
    const steps = [...record.steps];
    for (const [index, move] of list.value.moves.entries()) {
      const playerID = steps[index].ctx.currentPlayer;
      const step = engine.play(steps[index], { type: 'move', ...move, playerID });
      if (!step) return { error: text().illegal(index + 1, move.args.join(' ')) };
      steps.push(step);
    }
    const last = steps.at(-1)!;
    const gameover = list.value.ending;
    if (gameover) steps.push({ G: last.G, ctx: { ...last.ctx, gameover }, plugins: last.plugins });
    return { value: { record: { ...record, steps: toRecordSteps(steps) } } };
  }
  return { error: firstError ?? text().notARecord };
}

/** `FileReader`, unlike `Blob.text()`, reads UTF-16 when a byte order mark says so. */
export function readAsText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** Reads a file or pasted text: a JSON record of any of these games, or a plain move list. */
export async function readRecord(
  source: Blob | string,
  cards: GameCard[],
): Promise<Reading<OpenedRecord>> {
  const size = typeof source === 'string' ? source.length : source.size;
  if (size > MAX_BYTES) return { error: text().tooLarge(MAX_MEGABYTES) };
  const written = typeof source === 'string' ? source : await readAsText(source);
  if (written.trim() === '') return { error: text().empty };
  if (written.includes('\0')) return { error: text().notText };
  return findJSON(written) >= 0 ? readJSON(written, cards) : readMoveList(written, cards);
}
