import { expose } from 'comlink';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectWorker } from '../../client/web-worker';
import { reloadIfOutdated } from '../../client/updates/new-build';

vi.mock('../../client/updates/new-build', () => ({ reloadIfOutdated: vi.fn<() => void>() }));

const api = {
  double: (value: number) => value * 2,
  hang: () => new Promise<never>(() => {}),
  fail() {
    throw new Error('no move');
  },
};

/** Each worker is one end of a channel, with Comlink at the other. */
function connect() {
  const workers = [];
  const calls = connectWorker<typeof api>(() => {
    const { port1, port2 } = new MessageChannel();
    expose(api, port2);
    workers.push(Object.assign(port1, { terminate: () => port1.close() }));
    return workers.at(-1);
  });
  onTestFinished(() => calls.stop());
  return { calls, workers };
}

test('one worker, started by the first call, gives answers and errors', async () => {
  const { calls, workers } = connect();
  expect(workers).toHaveLength(0);
  expect(await calls.double(2)).toBe(4);
  await expect(calls.fail()).rejects.toThrow('no move');
  expect(workers).toHaveLength(1);
});

test('cancelling keeps an idle worker, and replaces a busy one', async () => {
  const { calls, workers } = connect();
  await calls.double(1);
  calls.cancel();
  void calls.hang();
  expect(workers).toHaveLength(1);
  calls.cancel();
  expect(await calls.double(3)).toBe(6);
  expect(workers).toHaveLength(2);
});

test('a worker that does not start rejects every call, and is tried again', async () => {
  const { calls, workers } = connect();
  const waiting = Promise.allSettled([calls.hang(), calls.hang()]);
  workers[0].onerror();
  expect((await waiting).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(reloadIfOutdated).toHaveBeenCalled();
  expect(await calls.double(4)).toBe(8);
});
