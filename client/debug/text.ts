import { translated } from '../ui/language';

export const text = translated(
  { panel: 'Debug panel', close: 'Close the debug panel' },
  { panel: 'Pannello di debug', close: 'Chiudi il pannello di debug' },
);
