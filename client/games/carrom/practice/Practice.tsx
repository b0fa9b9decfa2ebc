import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { DRILLS } from '../../../../games/carrom/practice/drills';
import { NotFound } from '../../../ui/Page';
import { Daily } from './Daily';
import { DrillTable } from './DrillTable';
import { Free } from './Free';
import { Overview } from './Overview';
import { withoutPunctuation } from './paths';

/** The practice table's pages. paths.ts has their addresses. */
export function Practice(): VNode {
  const { url, query } = useLocation();
  const part = withoutPunctuation(useRoute().params.part ?? '');
  const parameter = (name: string): string | undefined =>
    query[name] && withoutPunctuation(query[name]);

  if (part === '') return <Overview />;
  if (part === 'free') return <Free key={url} layout={parameter('layout')} />;
  if (part === 'daily') return <Daily key={url} day={parameter('day')} />;
  const drill = DRILLS.find(({ id }) => id === part);
  return drill ? <DrillTable key={drill.id} drill={drill} /> : <NotFound />;
}
