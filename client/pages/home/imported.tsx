import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { text } from '../../ui/text';
import type { Fetched } from './polling';

/** A module that stays out of the home page's first load, and is fetched once it is `wanted`. */
export function useImported<Module>(wanted: boolean, load: () => Promise<Module>): Fetched<Module> {
  const [result, setResult] = useState<Fetched<Module>>({});
  useEffect(() => {
    if (!wanted) return;
    load().then(
      (value) => setResult({ value }),
      () => setResult({ failed: true }),
    );
  }, [wanted]);
  return result;
}

/** Stands in for a part of the page whose module could not be fetched. */
export function NotLoaded(): VNode {
  return (
    <p class="error" role="alert">
      {text().notLoadedWhy}
    </p>
  );
}
