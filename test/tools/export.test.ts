// `tavolo export` leaves a whole file, or an error and the old file.

import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportMatch } from '../../cli/owner/match';

vi.mock('node:fs', { spy: true });

const WHOLE = '{"format":"tavolo-export","steps":[{"state":{}},{"state":{}}]}';
const CUT = WHOLE.slice(0, WHOLE.indexOf(',{"state"'));

/** Exports over an old file from a host that answers so. Gives the error, and what the folder holds. */
async function exportFrom(answer: (response: ServerResponse) => void) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'tavolo-'));
  const host = createServer((_, response) =>
    answer(response.setHeader('Content-Type', 'application/json')),
  );
  onTestFinished(() => {
    host.close().closeAllConnections();
    fs.rmSync(folder, { recursive: true });
    vi.unstubAllEnvs();
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('TAVOLO_OWNER_SECRET', 'hush');
  fs.appendFileSync(join(folder, 'match.json'), 'old');
  const options = [
    '--server',
    `127.0.0.1:${host.address().port}`,
    '--out',
    join(folder, 'match.json'),
  ];
  const error = await exportMatch(['id', ...options]).catch(({ message }) => message);
  const files = fs.readdirSync(folder).map((name) => fs.readFileSync(join(folder, name), 'utf8'));
  return { error, files };
}

test('a whole export replaces the old file', async () => {
  expect(await exportFrom((response) => response.end(WHOLE))).toEqual({ files: [WHOLE] });
});

test.for<[string, (response: ServerResponse) => void]>([
  ['ends early', (response) => response.end(CUT)],
  ['breaks off', (response) => response.write(CUT, () => response.destroy())],
  ['is other JSON', (response) => response.end('{}')],
])('a download that %s leaves the old file', async ([, answer]) => {
  const error = expect.stringContaining('nothing was saved');
  expect(await exportFrom(answer)).toEqual({ error, files: ['old'] });
});

test('so does a disk that fills', async () => {
  const answer = (response: ServerResponse) => {
    vi.mocked(fs.writeFileSync).mockImplementationOnce((file) => {
      fs.appendFileSync(file, CUT);
      throw new Error('no space left');
    });
    response.end(WHOLE);
  };
  const error = expect.stringContaining('cannot be written: no space left');
  expect(await exportFrom(answer)).toEqual({ error, files: ['old'] });
});
