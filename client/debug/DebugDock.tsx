import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { Await } from '../ui/Await';
import { IconButton } from '../ui/Icon';
import { text as common } from '../ui/text';
import './debug.css';
import type { DebugPanelProps } from './debug-panel';
import { text } from './text';

/** Whether the address asks for the debug panel, and how to change that. */
export function useDebugFlag(): [boolean, (on: boolean) => void] {
  const { path, query, route } = useLocation();
  const { debug, ...rest } = query;
  function set(on: boolean): void {
    const search = [new URLSearchParams(rest).toString(), on && 'debug'].filter(Boolean).join('&');
    route(search ? `${path}?${search}` : path, true);
  }
  return [debug !== undefined, set];
}

/** The part of a match's page that holds the debug panel, whose code it fetches on demand. */
export function DebugDock(props: DebugPanelProps): VNode {
  return (
    <aside class="debug-dock" aria-label={text().panel}>
      <strong class="truncate">{text().panel}</strong>
      <Await
        isPart
        load={() => import('./debug-panel')}
        failed={() => <p class="debug-notice error">{common().notLoadedWhy}</p>}
      >
        {({ DebugPanel }) => <DebugPanel {...props} />}
      </Await>
      <IconButton icon="close" label={text().close} onClick={props.onClose} />
    </aside>
  );
}
