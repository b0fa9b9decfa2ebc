/** The folder of solved tablebases. Each is one file, so a stopped run loses only those in hand. */

import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Side } from '../../games/ringo/rules';
import { errorCode, UsageError } from '../usage';
import { attackersOf } from './retrograde/formations';
import type { Summary } from './retrograde/solve-tablebase';
import { MAX_ATTACKERS, nameOf, wordsOf, type Tablebase } from './retrograde/tablebase';
import type { Workspace } from './retrograde/workspace';

/** A file starts with its `Summary` as three doubles. The rows of each of its `sidesOf` follow. */
const HEADER_BYTES = 3 * 8;
const UNFINISHED = '.unfinished';
const MAX_OPEN_FILES = 200;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/**
 * The sides to move that a tablebase's file holds. Those with the attackers to move are needed only to
 * solve one attacker more, so the largest tablebases do without them.
 */
export function sidesOf({ goal, slice }: Tablebase): Side[] {
  return attackersOf(slice) < MAX_ATTACKERS[goal] ? ['defenders', 'attackers'] : ['defenders'];
}

export function fileSize(tablebase: Tablebase): number {
  return HEADER_BYTES + 8 * wordsOf(tablebase) * sidesOf(tablebase).length;
}

export class Cache {
  private readonly openFiles = new Map<string, number>();

  constructor(readonly folder: string) {}

  /** Makes the folder, removes what killed runs have left, and returns the bytes free on its disk. */
  prepare(): number {
    try {
      fs.mkdirSync(this.folder, { recursive: true });
      fs.accessSync(this.folder, fs.constants.W_OK);
    } catch (error) {
      const cause = `Cannot keep tables in ${this.folder} (${errorCode(error)})`;
      throw new UsageError(`${cause}. Choose another folder with --cache.`);
    }
    for (const name of fs.readdirSync(this.folder).filter((each) => each.endsWith(UNFINISHED))) {
      const path = join(this.folder, name);
      const changedAt = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - changedAt > ABANDONED_AFTER_MS) fs.rmSync(path, { force: true });
    }
    const { bavail, bsize } = fs.statfsSync(this.folder);
    return bavail * bsize;
  }

  /** A file of the wrong size, as after a broken copy, counts as missing. */
  has(tablebase: Tablebase): boolean {
    const path = this.pathOf(tablebase);
    return fs.existsSync(path) && fs.statSync(path).size === fileSize(tablebase);
  }

  summaryOf(tablebase: Tablebase): Summary {
    const [positions, reached, sweeps] = this.read(tablebase, 0, new Float64Array(3));
    return { positions, reached, sweeps };
  }

  /** Fills `target` from the rows for one side to move, starting at a byte of them. */
  readRows(tablebase: Tablebase, toMove: Side, target: NodeJS.TypedArray, byte = 0): void {
    const start = HEADER_BYTES + 8 * wordsOf(tablebase) * sidesOf(tablebase).indexOf(toMove);
    this.read(tablebase, start + byte, target);
  }

  /** The file gets its name only once it is whole and on the disk. */
  write(space: Workspace, { positions, reached, sweeps }: Summary): void {
    const unfinished = join(this.folder, randomUUID() + UNFINISHED);
    const file = fs.openSync(unfinished, 'w');
    try {
      fs.writeFileSync(file, Float64Array.of(positions, reached, sweeps));
      for (const side of sidesOf(space.tablebase)) fs.writeFileSync(file, space.rowsOf(side));
      fs.fsyncSync(file);
      fs.renameSync(unfinished, this.pathOf(space.tablebase));
    } finally {
      fs.closeSync(file);
      fs.rmSync(unfinished, { force: true });
    }
  }

  close(): void {
    this.openFiles.forEach((file) => fs.closeSync(file));
    this.openFiles.clear();
  }

  private read<Target extends NodeJS.TypedArray>(
    tablebase: Tablebase,
    at: number,
    target: Target,
  ): Target {
    const length = fs.readSync(this.open(tablebase), target, 0, target.byteLength, at);
    if (length < target.byteLength) throw new Error(`${this.pathOf(tablebase)} ends too soon`);
    return target;
  }

  /** Files stay open, since opening one takes longer than looking up a position in it. */
  private open(tablebase: Tablebase): number {
    const name = nameOf(tablebase);
    const open = this.openFiles.get(name);
    if (open !== undefined) return open;
    if (!this.has(tablebase)) {
      throw new UsageError(`${this.folder} lacks the table ${name}. Run tavolo solve first.`);
    }
    if (this.openFiles.size === MAX_OPEN_FILES) this.close();
    const file = fs.openSync(this.pathOf(tablebase), 'r');
    this.openFiles.set(name, file);
    return file;
  }

  private pathOf(tablebase: Tablebase): string {
    return join(this.folder, nameOf(tablebase));
  }
}
