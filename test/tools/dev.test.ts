import { expect, onTestFinished, test } from 'vitest';
import { spawnServer } from '../../lab/harness/process';

test('npm run dev serves both the Lobby API and the sources that share its path', async () => {
  const args = ['run', '--ignore-scripts', 'dev', '--', '--host', '127.0.0.1', '--port', '0'];
  const env = { ...process.env, NO_COLOR: '1', NODE_ENV: 'development' };
  const server = await spawnServer('npm', args, { env });
  onTestFinished(() => server.kill());

  expect(await (await fetch(`${server.url}/games`)).json()).toEqual(['ringo', 'carrom']);
  for (const path of ['/games/traits.ts', '/games/ringo/game.ts']) {
    const source = await fetch(server.url + path);
    expect(source.headers.get('Content-Type'), path).toContain('javascript');
  }
});
