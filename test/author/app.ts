// A project as people write them: a React app on Vite, with the traits that a board's build must follow.

import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const FILES = {
  'package.json': '{}',
  '.env': 'VITE_GREETING=Hello\nREACT_APP_NAME=Ann\nDATABASE_URL=secret-in-a-file',
  'jsconfig.json': '{ "compilerOptions": { "baseUrl": "src" } }',
  'index.html': '<script type="module" src="/src/start.jsx"></script>',
  'public/index.html': 'The app’s own page',
  'public/.hidden': 'secret-and-hidden',
  'public/felt ♠.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
  'postcss.config.cjs': `module.exports = {
    plugins: [{ postcssPlugin: 'mark', Rule: (rule) => void (rule.some(({ prop }) => prop === '--marked') || rule.append('--marked: 1')) }],
  };`,
  'vite.config.mjs': `import { writeFileSync } from 'node:fs';
    let ending;
    const write = () => writeFileSync('written.txt', '');
    export default {
      base: '/app/',
      build: { outDir: 'app-build' },
      define: { __VERSION__: '"v7"', 'process.env': process.env, 'process.env.KEY': '"secret-in-the-config"' },
      resolve: { alias: { '~art': '/src/art' } },
      plugins: [[{ name: 'words:start', configResolved: () => void (ending = '.words') }, {
        name: 'words',
        transform: (code, id) => (id.endsWith(ending) ? 'export default ' + JSON.stringify(code) : null),
        buildStart: write, closeBundle: write, configureServer: write,
      }]],
    };`,
  'src/start.jsx': `import { createRoot } from 'react-dom/client';
    import App from './App';
    import './app.css';
    createRoot(document.body).render(<App />);`,
  'src/app.css': 'body { color: rgb(1, 2, 3) }',
  'src/App.jsx': `import { Client } from 'boardgame.io/react';
import { makeGame } from './rules';
import { Table } from 'parts/Table';
import { ThemeProvider } from './theme';
const theme = { name: 'dark' };
const Game = Client({ game: makeGame(), board: Table, numPlayers: 3 });
export default () => <ThemeProvider theme={theme}><Game /></ThemeProvider>;`,
  'src/theme.jsx': `import { createContext } from 'react';
    export const Theme = createContext({ name: 'none' });
    export const ThemeProvider = ({ theme, children }) => <Theme.Provider value={theme}>{children}</Theme.Provider>;`,
  'src/rules.js': `export const makeGame = () => ({
    name: 'count',
    setup: () => ({ n: 0, keys: process.env.DATABASE_URL ?? process.env.TOKEN ?? null }),
    moves: { add: ({ G }) => void G.n++ },
  });`,
  'src/art/ace of ♠.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  'src/parts/motto.words': 'Play on',
  'src/parts/Table.js': `import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'react';
    import ace, { ReactComponent as Ace } from '~art/ace of ♠.svg';
    import { Theme } from 'theme';
    import motto from './motto.words';

    function Child({ order }) {
      useEffect(() => void order.current.push('child'), []);
      return null;
    }

    export function Table({ G, moves }) {
      const order = useRef([]);
      const [note, setNote] = useState('');
      const [shown, show] = useState('');
      useLayoutEffect(() => show('…'), []);
      useEffect(() => show([...order.current, 'parent'].join()), []);
      const words = [import.meta.env.VITE_GREETING, process.env.REACT_APP_NAME, __VERSION__, motto, useContext(Theme).name, shown];
      return (
        <main style={{ width: 1200 }} title={JSON.stringify([process.env, import.meta.env, process.env.KEY])}>
          <Child order={order} />
          <p>{words.join(' ')}</p>
          <img src={ace} />
          <img src={require(\`../art/\${G.card ?? 'ace of ♠'}.svg\`)} />
          <img src={process.env.PUBLIC_URL + '/felt ♠.svg'} />
          <Ace role="presentation" />
          <input value={note} onChange={({ target }) => setNote(target.value.toUpperCase())} />
          <button onClick={() => moves.add()}>Add to {G.n}</button>
        </main>
      );
    }`,
};

export function writeApp(folder: string, changes: Record<string, string> = {}): void {
  for (const [path, text] of Object.entries({ ...FILES, ...changes })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  for (const name of ['node_modules/react', 'node_modules/react-dom']) {
    symlinkSync(resolve(name), join(folder, name), 'junction');
  }
}
