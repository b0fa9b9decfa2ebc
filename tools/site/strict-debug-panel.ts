import type { Plugin } from 'vite';

/** What in the panel a strict Content-Security-Policy forbids, and what does the same job. */
const REPLACEMENTS: [forbidden: string, allowed: string][] = [
  // The arguments typed for a move are read as literals, not run as code.
  ['new Function(`return [${value}]`)()', 'JSON5.parse(`[${value}]`)'],
  // The policy covers style text in the document, but not the CSS object model.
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

/** Lets boardgame.io's debug panel run without `unsafe-eval` or `unsafe-inline`. */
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
