// Data that a prerendered page hands to its script.

import type { VNode } from 'preact';

/** With no `<` in it, nothing in the data can end the element. */
export function Embedded({ id, data }: { id: string; data: unknown }): VNode {
  const __html = JSON.stringify(data).replaceAll('<', '\\u003c');
  return <script type="application/json" id={id} dangerouslySetInnerHTML={{ __html }} />;
}

/** It is taken out of the page, because it is fresh only on arrival. */
export function takeEmbedded(id: string): unknown {
  const element = document.getElementById(id);
  element?.remove();
  return element && JSON.parse(element.textContent);
}
