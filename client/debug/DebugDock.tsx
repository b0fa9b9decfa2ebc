import type { VNode } from 'preact';
import { Await } from '../ui/Await';
import { IconButton } from '../ui/Icon';
import { text as common } from '../ui/text';
import './debug.css';
import type { DebugPanelProps } from './debug-panel';
import { text } from './text';

/** The column beside a match that holds the debug panel, whose code it fetches on demand. */
export function DebugDock(props: DebugPanelProps): VNode {
  return (
    <aside class="debug-dock" aria-label={text().panel}>
      <div class="row">
        <strong class="grow">{text().panel}</strong>
        <IconButton icon="close" label={text().close} onClick={props.onClose} />
      </div>
      <Await
        load={() => import('./debug-panel')}
        failed={() => <p class="error">{common().notLoadedWhy}</p>}
      >
        {({ DebugPanel }) => <DebugPanel {...props} />}
      </Await>
    </aside>
  );
}
