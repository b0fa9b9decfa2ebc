// Without a browser, the browser tests must fail and say what to do. They are never skipped.
import { exec, execSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
afterAll(() => rmSync(folder, { recursive: true }));

// As the whole `PATH`, this folder offers no browser and no apt-get.
for (const program of ['node', 'npm', 'npx', 'sh']) {
  const path = execSync(`command -v ${program}`, { encoding: 'utf8' }).trim();
  symlinkSync(path, join(folder, program));
}

const FAILURE = {
  code: 1,
  stdout: expect.stringContaining('Install Chrome or Chromium, and set CHROME_PATH'),
};

function runBrowserTests(variables: Record<string, string>) {
  return promisify(exec)(`npm run --ignore-scripts test:browser -- --output "${folder}/results"`, {
    env: { ...process.env, PATH: folder, PLAYWRIGHT_BROWSERS_PATH: folder, ...variables },
  });
}

test('outside CI too, the run fails if no browser is found and none can be downloaded', async () => {
  const downloads: string[] = [];
  const mirror = createServer((request, response) => {
    downloads.push(request.url);
    response.writeHead(404).end();
  });
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void mirror.close());

  const run = runBrowserTests({
    CI: '',
    CHROME_PATH: '',
    PLAYWRIGHT_DOWNLOAD_HOST: `http://127.0.0.1:${mirror.address().port}`,
    NO_PROXY: '127.0.0.1',
  });
  await expect(run).rejects.toMatchObject(FAILURE);
  expect(downloads).not.toEqual([]);
});

test('the run fails, and installs nothing, if CHROME_PATH names no program', async () => {
  await expect(runBrowserTests({ CHROME_PATH: join(folder, 'missing') })).rejects.toMatchObject({
    ...FAILURE,
    stderr: expect.not.stringContaining('Installing'),
  });
});
