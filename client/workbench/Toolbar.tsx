import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import type { MatchSummary, WorkbenchState } from '../../protocol/workbench';
import { writeArguments } from '../generic-board/plays';
import { storedSetting } from '../storage/entries';
import { Button } from '../ui/Button';
import { chooseTheme, theme, THEMES } from '../ui/theme';
import { CommandButton, openFile, send } from './connection';
import { NewMatch } from './forms';

const LAGS_MS = [0, 100, 300, 1000, 3000];
const ZOOMS = [100, 75, 50, 33];

declare module '../storage/entries' {
  interface GameEntries {
    workbench: 'workbench-zoom';
  }
}

/** In percent. A board that was drawn for a whole window fits its frame when it is made smaller. */
export const [zoom, chooseZoom] = storedSetting('workbench-zoom', v.picklist(ZOOMS), 100);

interface SettingProps<Value> {
  label: string;
  values: readonly Value[];
  value: Value;
  unit?: string;
  onChange: (value: Value) => void;
}

function Setting<Value extends string | number>(props: SettingProps<Value>): VNode {
  const { label, values, value, unit, onChange } = props;
  return (
    <label class="setting">
      {label}
      <select
        class="input"
        value={value}
        onChange={(event) => onChange(values[event.currentTarget.selectedIndex])}
      >
        {values.map((each) => (
          <option value={each}>
            {each}
            {unit}
          </option>
        ))}
      </select>
    </label>
  );
}

function describe({ numPlayers, seed, state }: MatchSummary): string {
  const { turn, phase, gameover } = state?.ctx ?? {};
  const progress =
    gameover === undefined
      ? [turn !== undefined && `turn ${turn}`, phase]
      : [`over: ${writeArguments([gameover])}`];
  const players = numPlayers === 1 ? '1 player' : `${numPlayers} players`;
  return [players, `seed ${seed}`, ...progress].filter(Boolean).join(' · ');
}

export function Toolbar(state: WorkbenchState): VNode {
  const { file, game, match, viewers, lagMs, botsPaused } = state;
  const [isStarting, setStarting] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  function pick(): void {
    const [picked] = picker.current!.files!;
    if (picked) openFile(picked);
    // So that choosing the same file again is a change.
    picker.current!.value = '';
  }

  return (
    <header class="toolbar">
      <h1 title={file}>{game?.name ?? file}</h1>
      <p class="soft grow truncate">{match && describe(match)}</p>
      {viewers.some(({ bot }) => bot !== undefined) && (
        <Button
          look={botsPaused && 'primary'}
          label={botsPaused ? 'Resume bots' : 'Pause bots'}
          onClick={() => send({ type: 'pause-bots', paused: !botsPaused })}
        />
      )}
      {game && match && (
        <>
          <Setting
            label="Lag"
            values={LAGS_MS}
            value={lagMs}
            unit=" ms"
            onChange={(ms) => send({ type: 'lag', ms })}
          />
          <Setting label="Zoom" values={ZOOMS} value={zoom.value} unit="%" onChange={chooseZoom} />
          <Setting label="Theme" values={THEMES} value={theme.value} onChange={chooseTheme} />
          <div class="row toolbar-files">
            <input ref={picker} type="file" accept=".json" hidden onChange={pick} />
            <Button label="Open…" onClick={() => picker.current!.click()} />
            <a class="button" href="/workbench/export" download={`${game.name}-${match.seed}.json`}>
              Export
            </a>
            <CommandButton label="Save as test" command={{ type: 'save' }} />
            <Button look="primary" label="New match" onClick={() => setStarting(true)} />
          </div>
          {isStarting && (
            <NewMatch game={game} current={match} onClose={() => setStarting(false)} />
          )}
        </>
      )}
    </header>
  );
}
