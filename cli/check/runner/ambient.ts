// Stand-ins for the sources that a seed does not govern: the runtime's random numbers and its clock.
// With them, a step can be run twice with a source changed, to see whether the step depends on it.

import { seededRandom, type Random } from '../../../games/random';

/** The seed of each source's stand-in. */
export type Ambient = Record<'random' | 'clock', string>;

/** The first call to each source. */
export type AmbientCalls = Partial<Record<keyof Ambient, { name: string; stack?: string }>>;

const EPOCH = Date.UTC(2030, 0);
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

let ambient: Ambient = { random: '', clock: '' };
let calls: AmbientCalls = {};
let random: Random | undefined;
let time: number | undefined;

/** Restarts both sources. The result fills with the calls that are made until the next restart. */
export function setAmbient(seed: string, changed?: Partial<Ambient>): AmbientCalls {
  ambient = { random: seed, clock: seed, ...changed };
  random = time = undefined;
  return (calls = {});
}

function readRandom(name: string): number {
  calls.random ??= { name, stack: new Error().stack };
  return (random ??= seededRandom(ambient.random))();
}

/** Each reading is later than the last, so that a loop which waits for the clock ends. */
function readClock(name: string): number {
  calls.clock ??= { name, stack: new Error().stack };
  time ??= EPOCH + Math.floor(seededRandom(ambient.clock)() * YEAR_MS);
  return ++time;
}

/** Call it before the game is imported, since a library may keep `Math.random` as it finds it. */
export function installAmbient(): void {
  Math.random = () => readRandom('Math.random');
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => 256 * readRandom('crypto.getRandomValues')));
    return array;
  };
  crypto.randomUUID = () => {
    const digit = (): string => Math.floor(16 * readRandom('crypto.randomUUID')).toString(16);
    const uuid = 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, digit);
    return uuid as ReturnType<typeof crypto.randomUUID>;
  };

  performance.now = () => readClock('performance.now') - EPOCH;
  Date.now = () => readClock('Date.now');
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => new RealDate(readClock('Date()')).toString(),
    construct: (RealDate, args, newTarget) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [readClock('new Date()')], newTarget),
  });
}
