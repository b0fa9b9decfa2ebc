// The one Durable Object that holds every transfer link's bytes, and so can count them all.
//
// The public methods are called across a deploy, so they never change: see ../../host/rpc.ts.

import { DurableObject } from 'cloudflare:workers';
import { TRANSFER_LIMITS } from '../../../protocol/transfer';
import { Alarm } from '../../host/match/runtime/alarm';
import type { Reply } from '../../host/rpc';

const DAY_MS = 86_400_000;

/** An expired link is refused at once, and deleted with others at the next multiple of this. */
const SWEEP_MS = 5 * 60_000;

/** The day's links. It is one value, so that a refusal reads one row. */
interface Tally {
  endsAt: number;
  /** A hash of the address that made each. */
  makers: string[];
}

export class TransfersObject extends DurableObject<object> {
  readonly #alarm = new Alarm(this.ctx);
  readonly #sql = this.ctx.storage.sql;

  constructor(ctx: DurableObjectState, env: object) {
    super(ctx, env);
    this.#sql.exec(
      'CREATE TABLE IF NOT EXISTS links (id TEXT PRIMARY KEY, expiresAt INTEGER, body BLOB)',
    );
  }

  read(id: string): ArrayBuffer | undefined {
    const query = 'SELECT body FROM links WHERE id = ? AND expiresAt > ?';
    return this.#sql.exec<{ body: ArrayBuffer }>(query, id, Date.now()).toArray().at(0)?.body;
  }

  /** A repeat costs nothing, and changes neither the link's bytes nor its life. */
  store(
    id: string,
    body: ArrayBuffer,
    maker: string,
    perDay = TRANSFER_LIMITS.perDay,
  ): Reply<null> {
    if (this.#sql.exec('SELECT 1 FROM links WHERE id = ?', id).toArray().length > 0)
      return { value: null };
    const { minutes, perAddress } = TRANSFER_LIMITS;
    const { endsAt, makers } = this.#tally();
    const isOwnLimit = makers.filter((other) => other === maker).length >= perAddress;
    if (isOwnLimit || makers.length >= perDay) {
      const message = isOwnLimit
        ? `One address may make ${perAddress} transfer links a day`
        : `This site makes ${perDay} transfer links a day`;
      const retryAfter = (endsAt - Date.now()) / 1000;
      return { grounds: { code: 'too-many-requests', message, retryAfter } };
    }
    const expiresAt = Date.now() + minutes * 60_000;
    this.#sql.exec('INSERT INTO links VALUES (?, ?, ?)', id, expiresAt, body);
    this.ctx.storage.kv.put<Tally>('tally', { endsAt, makers: [...makers, maker] });
    this.#sweepAfter(expiresAt);
    return { value: null };
  }

  override alarm(): void {
    this.#alarm.markFired();
    this.#sql.exec('DELETE FROM links WHERE expiresAt <= ?', Date.now());
    const query = 'SELECT min(expiresAt) AS next FROM links';
    const { next } = this.#sql.exec<{ next: number | null }>(query).one();
    if (next) this.#sweepAfter(next);
    const { endsAt, makers } = this.#tally();
    if (makers.length > 0) this.#sweepAfter(endsAt);
    else this.ctx.storage.kv.delete('tally');
  }

  #tally(): Tally {
    const stored = this.ctx.storage.kv.get<Tally>('tally');
    const endsAt = (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
    return stored?.endsAt === endsAt ? stored : { endsAt, makers: [] };
  }

  #sweepAfter(time: number): void {
    this.#alarm.scheduleBy(Math.ceil(time / SWEEP_MS) * SWEEP_MS);
  }
}
