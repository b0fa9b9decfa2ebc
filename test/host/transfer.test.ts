import { env } from 'cloudflare:workers';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { TRANSFER_LIMITS } from '../../protocol/transfer';
import { advanceTime, DAY_MS, freezeTime, hostControl } from './support/control';
import { request } from './support/network';

const { bytes, minutes, perAddress, perDay } = TRANSFER_LIMITS;

const object = () => env.TRANSFERS.getByName('transfers');
const newID = () => crypto.randomUUID().replaceAll('-', '');
const get = (id: string) => request(`/api/transfers/${id}`);
const put = (id: string, body: BodyInit = 'sealed', headers = {}) =>
  request(`/api/transfers/${id}`, { method: 'PUT', body, headers });
const from = (address: string) => ({ 'CF-Connecting-IP': address });
const textOf = async (id: string) => new TextDecoder().decode(await (await get(id)).arrayBuffer());

let day = Math.ceil(Date.now() / DAY_MS);

// Each test has a day of its own, and starts with nothing stored.
beforeEach(async () => {
  await freezeTime((day += 2) * DAY_MS);
  await object().fireAlarm();
});

test('a link opens any number of times, also after a restart, until it expires', async () => {
  const id = newID();
  expect((await put(id)).status).toBe(204);
  await object()
    .crash()
    .catch(() => {});
  await advanceTime(minutes * 60_000 - 1);
  expect((await put(id, 'forged')).status).toBe(204);
  expect([await textOf(id), await textOf(id)]).toEqual(['sealed', 'sealed']);
  expect((await get(id)).headers.get('Cache-Control')).toBe('no-store');
  await advanceTime(1);
  expect((await get(id)).status).toBe(404);
});

test('its bytes are deleted when it has expired, and who made it when the day is over', async () => {
  await put(newID());
  expect((await object().stored()).alarm).toBe(Date.now() + minutes * 60_000);
  await advanceTime(minutes * 60_000);
  await object().fireAlarm();
  expect(await object().stored()).toMatchObject({ ids: [], alarm: (day + 1) * DAY_MS });
  await advanceTime(DAY_MS);
  await object().fireAlarm();
  expect(await object().stored()).toMatchObject({ ids: [], values: [], alarm: null });
});

test('a link holds up to its limit, from the site’s own pages', async () => {
  const id = newID();
  expect((await put(id, new Uint8Array(bytes + 1))).status).toBe(413);
  expect((await put(id, 'x', { 'Sec-Fetch-Site': 'cross-site' })).status).toBe(403);
  expect((await put('short')).status).toBe(404);
  expect((await put(id, new Uint8Array(bytes))).status).toBe(204);
  expect(await textOf(id)).toHaveLength(bytes);
});

test('an address, and everybody, may make only so many a day', async () => {
  const statusFrom = async (address: string, id = newID()) =>
    (await put(id, 'x', from(address))).status;
  const first = newID();
  await statusFrom('192.0.2.1', first);
  for (let made = 1; made < perAddress; made++) expect(await statusFrom('192.0.2.1')).toBe(204);
  expect([await statusFrom('192.0.2.1'), await statusFrom('192.0.2.1', first)]).toEqual([429, 204]);

  for (let made = perAddress + 1; made < perDay; made++)
    await object().store(newID(), new ArrayBuffer(1), `maker ${made}`);
  expect([await statusFrom('192.0.2.2'), await statusFrom('192.0.2.3')]).toEqual([204, 429]);
  await hostControl().setVariables({ TAVOLO_TRANSFERS_PER_DAY: `${perDay + 1}` });
  onTestFinished(() => hostControl().setVariables({}));
  expect([await statusFrom('192.0.2.3'), await statusFrom('192.0.2.3')]).toEqual([204, 429]);
  await advanceTime(DAY_MS);
  expect(await statusFrom('192.0.2.1')).toBe(204);
});

test('a deployment without the binding says so', async () => {
  await hostControl().setVariables({ TRANSFERS: undefined });
  onTestFinished(() => hostControl().setVariables({}));
  expect(await (await put(newID())).text()).toContain('need the TRANSFERS binding');
});
