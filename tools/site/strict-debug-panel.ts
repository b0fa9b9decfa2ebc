import type { Plugin } from 'vite';

/** Code in the panel that a strict Content-Security-Policy forbids, each with an equivalent. */
const REPLACEMENTS: [forbidden: string, allowed: string][] = [
  // The arguments typed for a move are read as literals, not run as code.
  ['new Function(`return [${value}]`)()', 'JSON5.parse(`[${value}]`)'],
  // The policy blocks style text in the document, but allows the CSS object model.
  [
    `style.textContent = styles;
        append_stylesheet(append_styles_to, style);`,
    `append_stylesheet(append_styles_to, style);
        style.sheet.insertRule(\`@media all{\${styles}}\`);`,
  ],
  [
    'node.setAttribute(attribute, value);',
    `attribute === 'style' ? (node.style.cssText = value) : node.setAttribute(attribute, value);`,
  ],
];

/** Patches boardgame.io's debug panel to run without `unsafe-eval` or `unsafe-inline`. */
export function strictDebugPanel(): Plugin {
  return {
    name: 'strict-debug-panel',
    apply: 'build',
    transform: {
      filter: { id: /boardgame\.io\/dist\/esm\/Debug-\w+\.js$/ },
      handler(source) {
        let code = source;
        for (const [forbidden, allowed] of REPLACEMENTS) {
          if (!code.includes(forbidden)) this.error(`The debug panel no longer has: ${forbidden}`);
          code = code.replace(forbidden, () => allowed);
        }
        return { code: `import JSON5 from 'json5';${code}`, map: null };
      },
    },
  };
}
