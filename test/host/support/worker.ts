// The Worker under test: the real host, with extra methods for control.ts to call.

import { DurableObject, WorkerEntrypoint } from 'cloudflare:workers';
import type { HostEnv } from '../../../worker/host';
import { endsMatch } from '../../../worker/host/match/runtime/events';
import { MIGRATIONS, Store } from '../../../worker/host/match/runtime/store';
import { directoryHere } from '../../../worker/host/relay';
import type { SeatReport } from '../../../worker/site/device/object';
import { AUTHOR_HOSTS, hookState } from './author-hosts';
import { host } from './host';
import { ladderState } from './ladder';

let frozenAt: number | undefined;
let variables = {};
let currentHost = host;
let logged: string[] = [];
let devicesWoken = 0;
const reported: string[] = [];
const wakeUps = new Map<string | undefined, number>();

const realNow = Date.now;
Date.now = () => frozenAt ?? realNow();
console.error = (...parts) => logged.push(parts.join(' '));
// What is reported has been logged too.
globalThis.reportError = () => {};

let objectCalls = 0;
let callFaults: object[] = [];

/** The Worker's environment with a test's variables. The host takes a new stub for each call. */
function testEnv(env) {
  const counted = (namespace) => ({
    getByName(name) {
      objectCalls++;
      const fault = callFaults.shift();
      if (fault) throw Object.assign(new Error('a call failed'), fault);
      return namespace.getByName(name);
    },
  });
  return { ...env, MATCHES: counted(env.MATCHES), DIRECTORY: counted(env.DIRECTORY), ...variables };
}

export class HostControl extends WorkerEntrypoint {
  setTime(time: number | undefined) {
    frozenAt = time;
  }

  useHost(name?: keyof typeof AUTHOR_HOSTS) {
    currentHost = name ? AUTHOR_HOSTS[name] : host;
    Object.assign(hookState, { calls: [], fault: undefined });
    Object.assign(ladderState, { results: [], fault: undefined });
  }

  breakExtensions(fault?: string) {
    ladderState.fault = fault;
  }

  ladderResults() {
    return ladderState.results;
  }

  breakHooks(fault?: 'throws' | 'hangs') {
    hookState.fault = fault;
  }

  hookCalls() {
    return hookState.calls;
  }

  setVariables(given: object) {
    variables = given;
  }

  /** Calls to matches and the directory, from the Worker and from objects, since this was last asked. */
  takeObjectCalls() {
    const calls = objectCalls;
    objectCalls = 0;
    return calls;
  }

  /** Makes the next calls fail, with errors that have these fields. */
  failCalls(faults: object[]) {
    callFaults = faults;
  }

  takeLog() {
    const lines = logged;
    logged = [];
    return lines;
  }

  timesWoken(matchID: string) {
    return wakeUps.get(matchID) ?? 0;
  }

  devicesWoken() {
    return devicesWoken;
  }

  directoryCalls(matchID: string) {
    return reported.filter((id) => id === matchID).length;
  }
}

/** Counts the rows that Cloudflare would bill an object for. A test's own queries are free. */
class Meter {
  readonly #cursors: SqlStorageCursor<Record<string, SqlStorageValue>>[] = [];
  readonly #exec: SqlStorage['exec'];
  #alarmsSet = 0;

  constructor(storage: DurableObjectStorage) {
    const setAlarm = storage.setAlarm.bind(storage);
    this.#exec = storage.sql.exec.bind(storage.sql);
    storage.sql.exec = (...query) => {
      const cursor = this.#exec(...query);
      this.#cursors.push(cursor);
      return cursor;
    };
    storage.setAlarm = (time) => {
      this.#alarmsSet++;
      return setAlarm(time);
    };
  }

  take() {
    const cursors = this.#cursors.splice(0);
    const written = cursors.reduce((sum, cursor) => sum + cursor.rowsWritten, this.#alarmsSet);
    this.#alarmsSet = 0;
    return { written, read: cursors.reduce((sum, cursor) => sum + cursor.rowsRead, 0) };
  }

  sql(query: string, ...values: unknown[]) {
    return this.#exec(query, ...values).toArray();
  }
}

const LISTENER_FAULTS = {
  throws() {
    throw new Error('a listener threw');
  },
  rejects: () => Promise.reject(new Error('a listener rejected')),
  hangs: () => new Promise<void>(() => {}),
};

/** An object belongs to the host that is in use when it wakes. */
const CurrentMatch = new Proxy(host.Match, {
  construct: (_, args, subclass) => Reflect.construct(currentHost.Match, args, subclass),
});

// The class below inherits only from the usual host's, so that needs the calls of the others too.
Object.assign(host.Match.prototype, AUTHOR_HOSTS.extended.Match.prototype);

class AwakeMatch extends CurrentMatch {
  readonly #meter = new Meter(this.ctx.storage);
  readonly #commits: object[] = [];
  readonly #printed: string[] = [];
  #listenerFault: (() => Promise<void>) | undefined;
  readonly #onTimer = this.room.scheduler.timer.onDue;

  constructor(ctx: DurableObjectState, env: HostEnv) {
    super(ctx, testEnv(env));
    wakeUps.set(ctx.id.name, (wakeUps.get(ctx.id.name) ?? 0) + 1);
    // While the time is frozen, the timer waits for a test as the alarm does.
    this.room.scheduler.timer.onDue = async () => {
      if (frozenAt === undefined) await this.#onTimer();
    };
    this.room.onCommit(() => this.#listenerFault?.());
    this.room.onCommit((event) => {
      const stateIDs = [event.before, event.after].map((match) => match?.step.state._stateID);
      this.#commits.push({ cause: event.cause, stateIDs, ended: endsMatch(event) });
    });
  }

  /** The commits that the room has announced since the last call. */
  takeCommits() {
    return this.#commits.splice(0);
  }

  /** Breaks a listener that comes before the one behind `takeCommits`. */
  breakListener(fault: keyof typeof LISTENER_FAULTS) {
    this.#listenerFault = LISTENER_FAULTS[fault];
  }

  override printLine(line: string) {
    this.#printed.push(line);
  }

  takePrinted() {
    return this.#printed.splice(0);
  }

  /** Reads the room directly, past the object's entry points. */
  readTable() {
    return this.room.table();
  }

  takeRows() {
    return this.#meter.take();
  }

  sql(query: string, ...values: unknown[]) {
    return this.#meter.sql(query, ...values);
  }

  /** When the alarm or the timer next wakes the match. */
  async alarmTime() {
    const alarmAt = await this.ctx.storage.getAlarm();
    const { at } = this.room.scheduler.timer;
    return at < (alarmAt ?? Infinity) ? at : alarmAt;
  }

  async fireAlarm() {
    await this.ctx.storage.deleteAlarm();
    await this.alarm();
  }

  async fireTimer() {
    if (this.room.scheduler.timer.at <= Date.now()) await this.#onTimer();
  }

  stopTimer() {
    this.room.scheduler.timer.set(Infinity);
  }

  storeValue(key: string, value: unknown) {
    this.ctx.storage.kv.put(key, value);
  }

  /** All that the object has stored beside the match's table. */
  storedValues() {
    return [...this.ctx.storage.kv.list()];
  }

  /** As the runtime does after six failed tries. */
  dropAlarm() {
    return this.ctx.storage.deleteAlarm();
  }

  /** As on Cloudflare, time that code has used shows only after the next I/O. */
  addTimeAtNextSync(ms: number) {
    const { storage } = this.ctx;
    const sync = storage.sync.bind(storage);
    storage.sync = async () => {
      storage.sync = sync;
      await sync();
      frozenAt! += ms;
    };
  }

  /** Makes the open sockets look as if a host of this protocol had accepted them. */
  setSocketsProtocol(protocol: number) {
    for (const socket of this.ctx.getWebSockets())
      socket.serializeAttachment({ ...socket.deserializeAttachment(), protocol });
  }

  crash() {
    this.ctx.abort('restarted by a test');
  }

  /** Opens the match as a later release would, whose further migrations are these statements. */
  openWith(statements: string[]) {
    const migrations = statements.map((text) => (sql: SqlStorage) => void sql.exec(text));
    try {
      return new Store(this.ctx.storage, [...MIGRATIONS, ...migrations]).open();
    } catch (error) {
      return String(error);
    }
  }
}

/**
 * Passes every event and call on to an `AwakeMatch`, so that a test can drop that and keep its sockets,
 * as hibernation does. workerd itself does so only after ten idle seconds, which the soak waits for.
 */
export class Match extends DurableObject {
  awake?: AwakeMatch = new AwakeMatch(this.ctx, this.env);

  hibernate() {
    this.awake?.stopTimer();
    this.awake = undefined;
  }
}

for (
  let from = AwakeMatch.prototype;
  from !== DurableObject.prototype;
  from = Object.getPrototypeOf(from)
) {
  for (const name of Object.getOwnPropertyNames(from).filter((each) => each !== 'constructor')) {
    Match.prototype[name] = function (this: Match, ...args: unknown[]) {
      return (this.awake ??= new AwakeMatch(this.ctx, this.env))[name](...args);
    };
  }
}

export class Directory extends host.Directory {
  readonly #meter = new Meter(this.ctx.storage);
  #stalled = false;
  #reads = 0;

  takeRows() {
    return this.#meter.take();
  }

  sql(query: string, ...values: unknown[]) {
    if (!query.startsWith('SELECT')) directoryHere.writes++;
    return this.#meter.sql(query, ...values);
  }

  stall(stalled: boolean) {
    this.#stalled = stalled;
  }

  /** Without a size, it reports its true one again. */
  pretendSize(bytes?: number) {
    const { sql } = this.ctx.storage;
    if (bytes) Object.defineProperty(sql, 'databaseSize', { value: bytes, configurable: true });
    else Reflect.deleteProperty(sql, 'databaseSize');
  }

  /** How often it has been asked for a list since the last call. */
  takeReads() {
    const reads = this.#reads;
    this.#reads = 0;
    return reads;
  }

  override openTables(limit: number, maxBytes: number) {
    this.#reads++;
    return super.openTables(limit, maxBytes);
  }

  override list(query) {
    this.#reads++;
    return super.list(query);
  }

  override async put(...listing: Parameters<InstanceType<typeof host.Directory>['put']>) {
    reported.push(listing[0].match.matchID);
    while (this.#stalled) await scheduler.wait(20);
    return super.put(...listing);
  }
}

export class Device extends host.Device {
  #reports = 0;
  #fault: 'throws' | 'hangs' | undefined;

  constructor(ctx: DurableObjectState, env: HostEnv) {
    super(ctx, env);
    devicesWoken++;
  }

  breakReports(fault?: 'throws' | 'hangs') {
    this.#fault = fault;
  }

  /** How many reports have arrived since the last call. */
  takeReportCount() {
    const count = this.#reports;
    this.#reports = 0;
    return count;
  }

  override async report(report: SeatReport, isCheck?: boolean) {
    this.#reports++;
    if (this.#fault === 'throws') throw new Error('a device threw');
    while (this.#fault === 'hangs') await scheduler.wait(20);
    return super.report(report, isCheck);
  }

  override remove(matchID: string, deleted?) {
    if (this.#fault === 'throws') throw new Error('a device threw');
    super.remove(matchID, deleted);
  }

  alarmTime() {
    return this.ctx.storage.getAlarm();
  }

  async fireAlarm() {
    await this.ctx.storage.deleteAlarm();
    await this.alarm();
  }

  /** Replaces all that is stored, and restarts the object. */
  async restartWith(values: Record<string, unknown>) {
    await this.ctx.storage.deleteAll();
    await this.ctx.storage.put(values);
    await this.ctx.storage.sync();
    this.ctx.abort('restarted by a test');
  }

  /** All that the object has stored. */
  stored() {
    return [...this.ctx.storage.kv.list()];
  }
}

export default {
  fetch: (request: Request, env: object) => currentHost.fetch(request, testEnv(env)),
};

let reportFault: 'before' | 'after' | undefined;

export class Club extends host.Club {
  constructor(ctx: DurableObjectState, env: HostEnv) {
    super(ctx, testEnv(env));
  }

  /** Has every club's reports fail, before or after they are carried out. It outlasts a crash. */
  breakReports(fault?: typeof reportFault) {
    reportFault = fault;
  }

  override async report(id: number, result?) {
    if (reportFault === 'before') throw new Error('a club threw');
    const reply = await super.report(id, result);
    if (reportFault === 'after') throw new Error('a reply was lost');
    return reply;
  }

  stored() {
    return JSON.stringify([...this.ctx.storage.kv.list()]);
  }

  alarmTime() {
    return this.ctx.storage.getAlarm();
  }

  async fireAlarm() {
    await this.ctx.storage.deleteAlarm();
    await this.alarm();
  }

  crash() {
    this.ctx.abort();
  }
}

export class Transfers extends host.Transfers {
  /** Everything that is stored, and when the alarm is due. */
  async stored() {
    const { sql, kv } = this.ctx.storage;
    const ids = sql.exec('SELECT id FROM links').toArray();
    return { ids, values: [...kv.list()], alarm: await this.ctx.storage.getAlarm() };
  }

  async fireAlarm() {
    await this.ctx.storage.deleteAlarm();
    this.alarm();
  }

  crash() {
    this.ctx.abort();
  }
}
