import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

test.for([
  ['deploy', 'deploy'],
  ['deploy:dry-run', 'deploy --dry-run'],
  ['deploy -- --dry-run', 'deploy --dry-run'],
  // What PowerShell leaves of the line above.
  ['deploy --dry-run', 'deploy --dry-run'],
])('npm run %s runs wrangler %s', ([script, expected]) => {
  const cwd = mkdtempSync(join(tmpdir(), 'tavolo-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const path of ['package.json', 'lab/tasks'])
    cpSync(path, join(cwd, path), { recursive: true });
  const bin = join(cwd, 'node_modules/wrangler/bin');
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, 'wrangler.js'), "console.log(process.argv.slice(2).join(' '))");
  const printed = execSync(`npm run -s --ignore-scripts ${script}`, { cwd, encoding: 'utf8' });
  expect(printed.trim()).toBe(expected);
});
