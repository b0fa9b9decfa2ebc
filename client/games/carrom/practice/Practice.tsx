import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { DRILLS } from '../../../../games/carrom/practice/drill';
import { NotFound } from '../../../ui/Page';
import { useLinkValues } from '../../practice/links';
import { Daily } from './Daily';
import { DrillPractice } from './Drill';
import { Free } from './Free';
import { Overview } from './Overview';

/** The practice table's pages. paths.ts has their addresses. */
export function Practice(): VNode {
  const { url } = useLocation();
  const parameter = useLinkValues();
  const part = parameter('part') ?? '';

  if (part === '') return <Overview />;
  if (part === 'free') return <Free key={url} layout={parameter('layout')} />;
  if (part === 'daily') return <Daily key={url} day={parameter('day')} />;
  const drill = DRILLS.find(({ id }) => id === part);
  return drill ? <DrillPractice key={drill.id} drill={drill} /> : <NotFound />;
}
