import type { VNode } from 'preact';
import { Loading, LoadingPage, Notice } from './Page';
import { text } from './text';
import { useLoaded } from './use-loaded';

interface AwaitProps<Value> {
  /** Called once. Give the element a `key` to load something else. */
  load: () => Promise<Value>;
  failed?: (error: unknown) => VNode;
  /** Whether it is a part of a page, and not the whole. */
  isPart?: boolean;
  children: (value: Value) => VNode;
}

function notLoaded(): VNode {
  return <Notice title={text().notLoaded} detail={text().notLoadedWhy} offerReload />;
}

/** Shows that a promise is awaited, and then its value or its failure. */
export function Await<Value>(props: AwaitProps<Value>): VNode {
  const { load, failed = notLoaded, isPart, children } = props;
  const result = useLoaded(load);
  if (result.failed) return failed(result.error);
  if ('value' in result) return children(result.value as Value);
  return isPart ? <Loading /> : <LoadingPage />;
}
