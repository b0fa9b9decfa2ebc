import JSON5 from 'json5';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameSummary, MatchSetup } from '../../protocol/workbench';
import { writeArguments } from '../generic-board/plays';
import { Dialog } from '../ui/Dialog';
import { tryCommand } from './connection';

interface NewMatchProps {
  game: GameSummary;
  current: MatchSetup;
  onClose: () => void;
}

export function NewMatch({ game, current, onClose }: NewMatchProps): VNode {
  const [players, setPlayers] = useState(`${current.numPlayers}`);
  const [data, setData] = useState(
    current.setupData === undefined ? '' : writeArguments([current.setupData]),
  );
  const [seed, setSeed] = useState('');
  const [error, setError] = useState<string>();

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    let setupData: unknown;
    try {
      setupData = data.trim() === '' ? undefined : JSON5.parse(data);
    } catch (thrown) {
      return setError(`setupData cannot be read. ${(thrown as Error).message}`);
    }
    const setup = { numPlayers: Number(players), setupData, seed: seed.trim() || undefined };
    const refusal = await tryCommand({ type: 'new-match', ...setup });
    if (refusal === undefined) onClose();
    else setError(refusal);
  }

  return (
    <Dialog title="New match" onClose={onClose}>
      <form class="stack workbench-form" onSubmit={submit}>
        <label>
          Players
          <input
            class="input"
            type="number"
            required
            min={game.minPlayers}
            max={game.maxPlayers}
            value={players}
            onInput={(event) => setPlayers(event.currentTarget.value)}
          />
        </label>
        <label>
          setupData
          <textarea
            class="input"
            rows={3}
            spellcheck={false}
            placeholder="None. For example: {rounds: 3}"
            value={data}
            onInput={(event) => setData(event.currentTarget.value)}
          />
        </label>
        <div class="row">
          <label class="grow">
            Seed
            <input
              class="input"
              placeholder="The game’s own, or random"
              value={seed}
              onInput={(event) => setSeed(event.currentTarget.value)}
            />
          </label>
          <button type="button" class="button" onClick={() => setSeed(`${current.seed}`)}>
            Same as now
          </button>
        </div>
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        <button class="button primary">Start</button>
      </form>
    </Dialog>
  );
}
