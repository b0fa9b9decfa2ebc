import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { writeArguments } from './plays';
import { text } from './text';
import './tree.css';

type Branch = Record<string, unknown>;

/** A branch shows this many members at first, and as many more at each request. */
const PAGE = 100;

/** An unchanged value that is no longer than this is written on one line. */
const INLINE_LENGTH = 40;

/** boardgame.io's own branches stay closed until they change. */
const FOLDED = ['ctx', 'random'];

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

/** How many members two lists share at their start, and then at their end. */
function sharedEnds(a: unknown[], b: unknown[]): [start: number, end: number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

/** Such as a deck that is face down. */
const isUniform = (list: unknown[]): boolean => list.length > 12 && new Set(list).size === 1;

function FlatList({ value, before }: { value: unknown[]; before: unknown[] }): VNode {
  if (isUniform(value)) {
    return (
      <span>
        [<Leaf value={value[0]} before={before[0]} /> ×{' '}
        <Leaf value={value.length} before={before.length} />]
      </span>
    );
  }
  // A list that kept its length is compared place by place. In any other, members came or went.
  const resized = value.length !== before.length;
  const [start, end] = sharedEnds(value, before);
  const isShared = (index: number): boolean => index < start || index >= value.length - end;
  const members = value.map((member, index) => (
    <Leaf value={member} before={isShared(index) ? member : resized ? undefined : before[index]} />
  ));
  const gone = resized ? before.slice(start, before.length - end) : [];
  if (gone.length > 0) members.splice(start, 0, <Gone written={writeArguments(gone)} />);
  return <span>[{members.flatMap((member, index) => (index > 0 ? [', ', member] : member))}]</span>;
}

function Gone({ written }: { written: string }): VNode {
  const cut = written.length > INLINE_LENGTH ? `${written.slice(0, INLINE_LENGTH)}…` : written;
  return <del title={text().removed}>{cut}</del>;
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

  if (value === undefined && changed) return <Gone written={`${name}: ${write(before)}`} />;
  if (isFlatList(value) && (isFlatList(before) || before === undefined)) {
    return (
      <>
        {label} <FlatList value={value} before={before ?? []} />
      </>
    );
  }
  if (!isBranch(value) || Object.keys(value).length === 0) {
    return (
      <>
        {label} <Leaf value={value} before={before} />{' '}
        {changed && before !== undefined && <Gone written={write(before)} />}
      </>
    );
  }

  const size = Object.keys(value).length;
  const short = size <= 8 && write(value).length <= INLINE_LENGTH;
  const open = chosen ?? (changed || (depth < 2 && !short && !FOLDED.includes(name)));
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
