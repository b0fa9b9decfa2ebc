import type { VNode } from 'preact';

/**
 * Text that may hold names made by `isolatedName`, or by `nameOf` in a match. Each becomes a
 * `<bdi>` that the browser's translation leaves alone. The key rebuilds a changed sentence, because
 * a translation may have reordered its parts.
 */
export function WithNames({ text }: { text: string }): VNode | null {
  if (!text) return null;
  return (
    <span key={text}>
      {text
        .split(/\u2068(.*?)\u2069/)
        .map((part, index) => (index % 2 ? <bdi translate={false}>{part}</bdi> : part || null))}
    </span>
  );
}
