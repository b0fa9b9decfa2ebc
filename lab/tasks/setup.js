// `npm run setup` installs the locked packages, and runs before every script that needs them. It
// skips npm while the lockfile is unchanged, because npm 10 asks the registry about optional
// packages even when everything is installed, and `npm start` must work offline.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const INSTALLED_LOCKFILE = 'node_modules/.installed-lock.json';

const FLAGS = [
  '--no-save --include=dev --no-audit --no-fund --loglevel=warn',
  // No package needs its install script, and this package's `prepare` would start a second build.
  '--ignore-scripts',
  // Undoes what `npm pack --dry-run` and `npm install --global` pass down to their scripts.
  '--no-dry-run --no-global',
];

const lockfile = readFileSync('package-lock.json', 'utf8');
if (!existsSync(INSTALLED_LOCKFILE) || readFileSync(INSTALLED_LOCKFILE, 'utf8') !== lockfile) {
  console.error('Installing packages…');
  execSync(`npm install ${FLAGS.join(' ')}`, { stdio: ['ignore', process.stderr, process.stderr] });
  writeFileSync(INSTALLED_LOCKFILE, lockfile);
}
