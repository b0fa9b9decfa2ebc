import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { writeArguments } from './plays';
import { text } from './text';
import './tree.css';

type Branch = Record<string, unknown>;

/** A branch shows this many members at first, and as many more at each request. */
const PAGE = 50;

/** An unchanged value that is no longer than this is written on one line. */
const INLINE_LENGTH = 40;

const isBranch = (value: unknown): value is Branch => typeof value === 'object' && value !== null;

const isFlatList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length <= PAGE && !value.some(isBranch);

const write = (value: unknown): string =>
  value === undefined ? 'undefined' : writeArguments([value]);

const same = (a: unknown, b: unknown): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

interface Compared {
  value: unknown;
  before: unknown;
}

function Leaf({ value, before }: Compared): VNode {
  const written = (
    <span class={`tree-${value === null ? 'null' : typeof value}`}>{write(value)}</span>
  );
  return same(value, before) ? written : <mark title={text().changed}>{written}</mark>;
}

function FlatList({ value, before }: { value: unknown[]; before: unknown }): VNode {
  const old: unknown[] = Array.isArray(before) ? before : [];
  const members = value.map((member, index) => (
    <>
      {index > 0 && ', '}
      <Leaf value={member} before={old[index]} />
    </>
  ));
  return <span>[{members}]</span>;
}

function Members({ value, before, depth }: Compared & { value: Branch; depth: number }): VNode {
  const [limit, setLimit] = useState(PAGE);
  const old = isBranch(before) ? before : {};
  const own = (branch: Branch, key: string): unknown =>
    Object.hasOwn(branch, key) ? branch[key] : undefined;
  const keys = [...new Set([...Object.keys(value), ...Object.keys(old)])];
  // A change is shown even if it lies beyond the page.
  const changedLater = keys.slice(limit).filter((key) => !same(own(value, key), own(old, key)));
  const shown = [...keys.slice(0, limit), ...changedLater.slice(0, PAGE)];
  return (
    <ul>
      {shown.map((key) => (
        <li key={key}>
          <Member name={key} value={own(value, key)} before={own(old, key)} depth={depth} />
        </li>
      ))}
      {keys.length > shown.length && (
        <li>
          <button type="button" class="tree-more" onClick={() => setLimit(limit + PAGE)}>
            {text().more(keys.length - shown.length)}
          </button>
        </li>
      )}
    </ul>
  );
}

function Member({ name, value, before, depth }: Compared & { name: string; depth: number }): VNode {
  const [chosen, choose] = useState<boolean>();
  const changed = !same(value, before);
  const label = <span class="tree-key">{name}</span>;

  if (value === undefined && changed) {
    return (
      <del title={text().removed}>
        {label} {write(before).slice(0, INLINE_LENGTH)}
      </del>
    );
  }
  if (!isBranch(value) || isFlatList(value) || Object.keys(value).length === 0) {
    // In a list that kept its length, the marks alone say what changed.
    const inPlace = isFlatList(value) && isFlatList(before) && value.length === before.length;
    const was = changed && before !== undefined && !inPlace ? write(before) : '';
    return (
      <>
        {label}{' '}
        {isFlatList(value) ? (
          <FlatList value={value} before={before} />
        ) : (
          <Leaf value={value} before={before} />
        )}{' '}
        {was && <del>{was.length > INLINE_LENGTH ? `${was.slice(0, INLINE_LENGTH)}…` : was}</del>}
      </>
    );
  }

  const size = Object.keys(value).length;
  const short = size <= 8 && write(value).length <= INLINE_LENGTH;
  const open = chosen ?? (changed || (depth < 2 && !short && name !== 'ctx'));
  const count = Array.isArray(value) ? `[${size}]` : `{${size}}`;
  return (
    <details open={open} data-changed={changed || undefined}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          choose(!open);
        }}
      >
        {label} <span class="tree-summary">{short && !open ? write(value) : count}</span>
      </summary>
      {open && <Members value={value} before={before} depth={depth + 1} />}
    </details>
  );
}

export interface StateTreeProps {
  value: Branch;
  /** What differs from this is marked, and its branches open. */
  before?: Branch;
}

/** Any JSON value as a tree. Only open branches are drawn, so a large state costs little. */
export function StateTree({ value, before = value }: StateTreeProps): VNode {
  return (
    <div class="tree" translate={false}>
      <Members value={value} before={before} depth={0} />
    </div>
  );
}
