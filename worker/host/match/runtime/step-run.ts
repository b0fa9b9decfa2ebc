// A run: the consecutive steps that share a row. Each of the row's two columns has a line of JSON
// for each step, whole for the first and a delta from the line before for the others.

import type { LogEntry } from 'boardgame.io';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { diff, patch, type Delta } from '../../../../protocol/delta';
import { byteLength } from '../../../../protocol/json';
import type { StoredStep } from '../core/model';
import { diffSteps } from '../core/step-delta';

/** A closed run of Ringo then fills most of a 4 kB page. With more, a match is slower to wake. */
const STEPS_PER_RUN = 32;
/** Ends a run of large steps early, to keep it below the 2 MB that a row may hold. */
const BYTES_PER_RUN = 1_000_000;

/** A column as it is stored: text while its run can grow, and deflated after that. */
export type Column = string | ArrayBuffer;

export type RunRow = { id: number; log: Column; body: Column };

export interface Run {
  /** The id of its first state, and of its row. */
  id: number;
  /** The steps' log entries. They are kept apart, so that a sync need not read any state. */
  log: string;
  /** All else of the steps. */
  body: string;
  /** Of both texts together. */
  bytes: number;
  last: StoredStep;
}

/** Some lines of a run's two texts. */
export type Lines = Pick<Run, 'log' | 'body'>;

const restOf = (step: StoredStep) => ({ ...step, state: undefined, log: undefined });

export function textOf(column: Column): string {
  return typeof column === 'string' ? column : strFromU8(inflateSync(new Uint8Array(column)));
}

function deflate(text: string): ArrayBuffer {
  return deflateSync(strToU8(text), { level: 2 }).buffer;
}

/** Whether no further step goes into the run. */
export function isClosed({ id, bytes, last: { state } }: Run): boolean {
  return (
    state._stateID - id + 1 >= STEPS_PER_RUN ||
    bytes >= BYTES_PER_RUN ||
    state.ctx.gameover !== undefined
  );
}

export function startRun(step: StoredStep): Run {
  const { log: entries, ...rest } = step;
  const [log, body] = [JSON.stringify(entries), JSON.stringify(rest)];
  return { id: step.state._stateID, log, body, bytes: byteLength(log + body), last: step };
}

/** The lines that add `step` to a run. */
export function linesAfter({ last }: Run, step: StoredStep): Lines {
  const { state = {}, log = {} } = diffSteps(last, step);
  // The state has its own delta, or an optional field that appears beside it would repeat it whole.
  const rest = diff(restOf(last), restOf(step)) ?? {};
  return { log: `\n${JSON.stringify(log)}`, body: `\n${JSON.stringify([state, rest])}` };
}

export function extendRun(run: Run, step: StoredStep, lines = linesAfter(run, step)): Run {
  const bytes = run.bytes + byteLength(lines.log) + byteLength(lines.body);
  return { id: run.id, log: run.log + lines.log, body: run.body + lines.body, bytes, last: step };
}

export function toRow(run: Run): RunRow {
  const { id, log, body } = run;
  return isClosed(run) ? { id, log: deflate(log), body: deflate(body) } : { id, log, body };
}

/** The run in a row, up to and with the step that has `lastID`. By default, all of it. */
export function parseRun(row: RunRow, lastID = Infinity): Run {
  const [log, body] = [row.log, row.body].map((column) =>
    textOf(column)
      .split('\n')
      .slice(0, lastID - row.id + 1)
      .join('\n'),
  );
  const last = parseSteps({ log, body }).at(-1)!;
  return { id: row.id, log, body, bytes: byteLength(log + body), last };
}

/** Each step's log entries. */
export function parseLogs(column: Column): LogEntry[][] {
  const [first, ...deltas] = textOf(column).split('\n');
  const logs: LogEntry[][] = [JSON.parse(first)];
  for (const delta of deltas) logs.push(patch(logs.at(-1)!, JSON.parse(delta)));
  return logs;
}

/** The steps share whatever did not change between them. */
export function parseSteps(row: Omit<RunRow, 'id'>): StoredStep[] {
  const [first, ...deltas] = textOf(row.body).split('\n');
  const bodies: Omit<StoredStep, 'log'>[] = [JSON.parse(first)];
  for (const line of deltas) {
    const { state, ...rest } = bodies.at(-1)!;
    const [stateDelta, restDelta]: Delta[] = JSON.parse(line);
    bodies.push({ state: patch(state, stateDelta), ...patch(rest, restDelta) });
  }
  return parseLogs(row.log).map((log, index) => ({ ...bodies[index], log }));
}
