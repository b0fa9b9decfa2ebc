// Follows docs/making-games/make-a-game.md, with the page's own code and commands.
import { readFileSync } from 'node:fs';
import { LobbyClient } from 'boardgame.io/client';
import { expect, test } from 'vitest';
import { Project } from './support/project';

const guide = readFileSync('docs/making-games/make-a-game.md', 'utf8');

function blocks(language: string): string[] {
  return [...guide.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(
    ([, code]) => code,
  );
}

async function textAt(url: string): Promise<string> {
  const response = await fetch(url);
  expect(response.status, url).toBe(200);
  return response.text();
}

test('the guide leads from an empty folder to a link that can be shared', async () => {
  const commands = blocks('sh').flatMap((block) => block.trim().split('\n'));
  const [init, install, dev, devWithBoard, check, build, serve, addWrangler, deploy] = commands;
  expect(commands.at(-1)).toBe(deploy);

  // The packages are there already, from the same command in an empty folder.
  const project = await Project.with();
  await project.shell(`npm pkg delete type && ${init} && ${install}`);
  project.write('game.ts', blocks('ts')[0]);
  const workbench = await project.serve(dev);
  expect(await textAt(workbench.url)).toContain('<script');
  await workbench.kill();

  project.write('Board.tsx', blocks('tsx')[0]);
  project.write('board.css', blocks('css')[0]);
  const withBoard = await project.serve(devWithBoard);
  expect(await textAt(withBoard.url)).toContain('<script');
  await withBoard.kill();

  // It exits with 1 on a fault, which would throw here.
  expect(await project.shell(check)).toContain('high-card');

  expect(await project.shell(build)).toContain('Wrote High Card to site');
  const site = await project.serve(serve);
  expect(await textAt(site.url)).toContain('Lead a card, and see who dares to beat it.');
  const lobby = new LobbyClient({ server: site.url });
  const { matchID } = await lobby.createMatch('high-card', { numPlayers: 2 });
  await lobby.joinMatch('high-card', matchID, { playerName: 'Otter' });
  await site.kill();

  await project.shell(build);
  const again = await project.serve('cd site && npx tavolo');
  expect(await textAt(`${again.url}/m/${matchID}`)).toContain(
    'Otter invites you to play High Card',
  );

  await project.shell(addWrangler);
  const deployed = await project.shell(`${deploy} --dry-run`, { WRANGLER_SEND_METRICS: 'false' });
  expect(deployed).toContain('env.MATCHES (Match)');
  expect(deployed).toContain('--dry-run: exiting now.');
});
