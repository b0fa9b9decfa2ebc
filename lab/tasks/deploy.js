// `npm run deploy`: runs `wrangler deploy`. Under PowerShell, npm may lose the `--` before
// `--dry-run` and take that as its own option, so a dry run that npm was asked for counts too.
import { spawnSync } from 'node:child_process';

const options = process.argv.slice(2);
const isDry = process.env.npm_config_dry_run === 'true' && !options.includes('--dry-run');
const { status } = spawnSync(
  process.execPath,
  ['node_modules/wrangler/bin/wrangler.js', 'deploy', ...options, ...(isDry ? ['--dry-run'] : [])],
  { stdio: 'inherit' },
);
process.exitCode = status ?? 1;
