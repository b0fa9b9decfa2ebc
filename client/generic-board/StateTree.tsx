import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isBranch, pairMembers, same, type Branch, type Pair } from './changes';
import { writeArguments } from './plays';
import { text } from './text';
import './tree.css';

/** A branch shows this many members at first, and as many more at each request. */
const PAGE = 100;

/** An unchanged value that is no longer than this is written on one line. */
const INLINE_LENGTH = 40;

/** boardgame.io's own branches stay closed until they change. */
const FOLDED = ['ctx', 'random'];

const isFlatList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length <= PAGE && !value.some(isBranch);

const write = (value: unknown): string =>
  value === undefined ? 'undefined' : writeArguments([value]);

const shorten = (written: string): string =>
  written.length > INLINE_LENGTH ? `${written.slice(0, INLINE_LENGTH)}…` : written;

type Compared = Omit<Pair, 'name'>;

function Leaf({ value, before }: Compared): VNode {
  const written = (
    <span class={`tree-${value === null ? 'null' : typeof value}`}>{write(value)}</span>
  );
  return same(value, before) ? written : <mark title={text().changed}>{written}</mark>;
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
  const pairs = pairMembers(value, before);
  const items = pairs.map((pair) =>
    pair.value === undefined ? <Gone written={write(pair.before)} /> : <Leaf {...pair} />,
  );
  return <span>[{items.flatMap((item, index) => (index > 0 ? [', ', item] : item))}]</span>;
}

function Gone({ written }: { written: string }): VNode {
  return <del title={text().removed}>{shorten(written)}</del>;
}

function Members({ value, before, depth }: Compared & { value: Branch; depth: number }): VNode {
  const [limit, setLimit] = useState(PAGE);
  const pairs = pairMembers(value, before);
  // A change is shown even if it lies beyond the page.
  const changedLater = pairs.slice(limit).filter((pair) => !same(pair.value, pair.before));
  const shown = [...pairs.slice(0, limit), ...changedLater.slice(0, PAGE)];
  return (
    <ul>
      {shown.map((pair) => (
        <li key={pair.value === undefined ? `gone ${pair.name}` : `has ${pair.name}`}>
          <Member {...pair} depth={depth} />
        </li>
      ))}
      {pairs.length > shown.length && (
        <li>
          <button type="button" class="tree-more" onClick={() => setLimit(limit + PAGE)}>
            {text().more(pairs.length - shown.length)}
          </button>
        </li>
      )}
    </ul>
  );
}

function Member({ name, value, before, depth }: Pair & { depth: number }): VNode {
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
  const preview = size <= 8 && !Object.values(value).some(isBranch) ? write(value) : undefined;
  const short = preview !== undefined && preview.length <= INLINE_LENGTH;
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
        {label} <span class="tree-summary">{preview && !open ? shorten(preview) : count}</span>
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
