import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));

const runLab = (...args: string[]) =>
  spawnSync(process.execPath, ['dist/lab/main.js', ...args], { encoding: 'utf8' });

test.for(['arena', 'bench', 'calibrate', 'cost', 'fit', 'grade', 'puzzles', 'soak'])(
  '%s has a script and help',
  (command) => {
    expect(scripts[command]).toContain(`dist/lab/main.js ${command}`);
    expect(runLab(command, '--help')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(`^Usage: npm run (-s )?${command} `),
    });
  },
);

test.for([
  [['bench', 'chess'], 'There is no benchmark "chess"'],
  [['soak', '--kills', '1.5'], '--kills must be a whole number'],
] as const)('%j is refused with its cause and no stack', ([args, cause]) => {
  const { status, stderr } = runLab(...args);
  expect(status).toBe(1);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('    at ');
});
