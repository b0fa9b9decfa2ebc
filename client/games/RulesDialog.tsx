import type { VNode } from 'preact';
import type { GameView } from './contract';
import { Await } from '../ui/Await';
import { Dialog } from '../ui/Dialog';
import { text } from '../ui/text';
import './rules.css';

/** The rules over a match, which goes on underneath. */
export function RulesDialog({ view, onClose }: { view: GameView; onClose: () => void }): VNode {
  return (
    <Dialog title={text().rules} onClose={onClose} wide>
      <Await
        isPart
        load={() => view.loadRules()}
        failed={() => <p class="error">{text().notLoadedWhy}</p>}
      >
        {(Rules) => (
          <div class="rules">
            <Rules />
          </div>
        )}
      </Await>
    </Dialog>
  );
}
