// Tavolo installed alone, as `npm install ./tavolo-0.2.0.tgz` leaves it.
import { beforeAll, expect, test } from 'vitest';
import { Project } from './support/project';

let project: Project;
beforeAll(async () => {
  project = await Project.with();
});

test('the package holds what users run, and nothing of the lab', async () => {
  const files = await project.shell(
    'cd node_modules/tavolo && find . -type f -not -path "./node_modules/*"',
  );
  expect(files).toContain('./cli/tavolo.ts');
  expect(files).not.toMatch(/^\.\/(dist\/)?(lab|test)\/|soak|arena/m);
});

test('the command serves the site', async () => {
  const { url } = await project.serve('npx tavolo', { TAVOLO_DATA: 'matches' });
  const script = /src="(.+?\.js)"/.exec(await (await fetch(`${url}/play/ringo`)).text())![1];
  expect((await fetch(url + script)).headers.get('Content-Type')).toContain('javascript');
  const created = await fetch(`${url}/games/carrom/create`, { method: 'POST', body: '{}' });
  expect(await created.json()).toEqual({ matchID: expect.any(String) });
  expect(await project.shell('ls matches')).toContain('Match');
});

test('plain Node analyses a position and reviews a record', async () => {
  project.write(
    'review.mjs',
    `import { analyse, review } from 'tavolo/analysis';
    import { Ringo } from 'tavolo/games';
    const position = '......../......../......../......../..A.D... 1 a';
    const ctx = { numPlayers: 2, currentPlayer: '0' };
    const start = { G: Ringo.setup({ ctx }, { position }), ctx };
    const { best, chance } = analyse('ringo', start);
    const G = Ringo.moves.move({ ...start, playerID: '0' }, 'c1', 'b1');
    const steps = [start, { G, ctx, move: { name: 'move', args: ['c1', 'b1'] } }];
    console.log(...best.args, chance, review({ game: 'ringo', steps }).turningPoints.length);`,
  );
  expect((await project.shell('node review.mjs')).trim()).toBe('c1 o 1 1');
});

test('the command installs nothing: it works with no npm at hand', async () => {
  project.write(
    'game.js',
    `export default {
      setup: () => ({ done: false }),
      moves: { finish: () => ({ done: true }) },
      endIf: ({ G }) => G.done,
      ai: { enumerate: () => [{ move: 'finish' }] },
    };`,
  );
  const tavolo = `"${process.execPath}" node_modules/.bin/tavolo`;
  const printed = await project.shell(
    `${tavolo} check game.js --matches 1 && ${tavolo} build game.js`,
    { PATH: '/nowhere' },
  );
  expect(printed).toMatch(/0 faults[^]*Wrote Game to site/);
});

test.for(['nodenext', 'preserve'])('the imports have types with module %s', async (module) => {
  // An import without types would be `any`, and the expected errors would be missing.
  project.write(
    'typed.ts',
    `import { analyse } from 'tavolo/analysis';
    import { createBot } from 'tavolo/bots';
    import { Carrom, Ringo } from 'tavolo/games';
    import { createHost } from 'tavolo/host';
    import { defineSite } from 'tavolo/site';
    import { WorkerTransport } from 'tavolo/transport';

    export const { Match, Directory, fetch } = createHost({ games: [Ringo, Carrom] });
    WorkerTransport({ server: 'https://example.com' });
    // @ts-expect-error
    createHost({ games: 'ringo' });
    // @ts-expect-error
    defineSite({ name: 'Club', games: [{ game: Ringo }] });
    // @ts-expect-error
    Ringo.name = 1;
    declare const position: Parameters<typeof analyse>[1];
    const found = analyse('ringo', position);
    // @ts-expect-error
    if (found.best && found.proof?.moves) found.potRate;
    // @ts-expect-error
    createBot('ringo', { level: 1 }).dance();
    // @ts-expect-error
    WorkerTransport({ server: '', onTable: (table) => table.chairs });`,
  );
  expect(await project.typeCheck('typed.ts', module)).toBe('');
});
