import type { Plugin } from 'vite';

/** Code in the panel that a strict Content-Security-Policy forbids, each with an equivalent. No version has all. */
const REPLACEMENTS: [forbidden: string | RegExp, allowed: string][] = [
  // The arguments typed for a move are read as literals, not run as code.
  ['new Function(`return [${value}]`)()', 'JSON5.parse(`[${value}]`)'],
  // The dock says why they cannot be read, where it gives the cause of a refused move.
  [
    "dispatch('error', error);",
    "span.dispatchEvent(new CustomEvent('bad-arguments', { bubbles: true, detail: span.innerText }));",
  ],
  // The policy blocks style text in the document, but allows the CSS object model.
  [
    `style.textContent = styles;
        append_stylesheet(append_styles_to, style);`,
    `append_stylesheet(append_styles_to, style);
        style.sheet.insertRule(\`@media all{\${styles}}\`);`,
  ],
  // The same in Svelte 5, which boardgame.io uses after 0.50.2.
  [
    /style\.textContent = css\.code;\s+\S+\.appendChild\(style\);/,
    'target.appendChild(style); style.sheet.insertRule(`@media all{${css.code}}`);',
  ],
  [
    'node.setAttribute(attribute, value);',
    `attribute === 'style' ? (node.style.cssText = value) : node.setAttribute(attribute, value);`,
  ],
];

/** The file of boardgame.io that holds its debug panel. */
const DEBUG_PANEL = /boardgame\.io[\\/]dist[\\/]esm[\\/]Debug-[\w-]+\.js$/;

/** Patches the panel to run without `unsafe-eval` or `unsafe-inline`. */
function patchDebugPanel(source: string): string {
  let code = source;
  for (const [forbidden, allowed] of REPLACEMENTS) code = code.replace(forbidden, () => allowed);
  return `import JSON5 from 'json5';${code}`;
}

export function strictDebugPanel(): Plugin {
  return {
    name: 'strict-debug-panel',
    apply: 'build',
    transform: {
      filter: { id: DEBUG_PANEL },
      handler: (source) => ({ code: patchDebugPanel(source), map: null }),
    },
  };
}
