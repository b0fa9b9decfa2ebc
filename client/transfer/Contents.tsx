import type { VNode } from 'preact';
import { quote } from '../records/parse-record';
import type { Progress } from './file';
import { text } from './text';
import './transfer.css';

/** What some progress holds, in a few counts. */
export function Contents({ entries, games }: Progress): VNode {
  const valuesOf = (kind: string): unknown[] =>
    entries.flatMap(({ key, value }) => (key.split(':')[0] === kind ? value : []));
  const rows: [string, unknown][] = [
    [text().name, entries.find(({ key }) => key === 'name')?.value],
    [text().games, games.length],
    ...Object.entries(text().held).map(([kind, label]): [string, number] => [
      label,
      valuesOf(kind).length,
    ]),
    ...entries.map(({ rule, value }): [string, unknown] => [
      rule.label?.() ?? '',
      rule.label && [value].flat().length,
    ]),
    [text().settings, entries.filter(({ rule }) => rule.isSetting).length],
  ];
  return (
    <dl class="transfer-contents">
      {rows
        .filter(([label, value]) => value || label === text().games)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="truncate" translate={false}>
              {quote(String(value))}
            </dd>
          </div>
        ))}
    </dl>
  );
}
