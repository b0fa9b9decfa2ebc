import type { VNode } from 'preact';
import type { Played } from '../../../../games/carrom/practice/play';
import { Action } from '../../practice/Action';
import type { Table } from './table';
import { text } from './text';

/** Takes `played` back, also while its pieces still move. */
export function Retry({ table, played }: { table: Table; played?: Played }): VNode {
  return (
    <Action
      icon="undo"
      label={text().retry}
      shortcut="R"
      leadsToMove
      primary
      onPress={played && (() => table.retry(played))}
    />
  );
}
