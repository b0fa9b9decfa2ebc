import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from './Dialog';
import { IconButton } from './Icon';
import { chooseLanguage, language, LANGUAGES, type Language } from './language';
import { muted, setMuted } from './sound';
import { chooseTheme, theme, THEMES } from './theme';
import { Choice } from './Choice';
import { text } from './text';
import { useLoaded } from './use-loaded';

export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', it: 'Italiano' };

export function Settings(): VNode {
  // If these fail to load, the rest still shows.
  const { value: more } = useLoaded(() => import('./MoreSettings'));
  return (
    <>
      <Choice
        label={text().sound}
        choices={[
          { value: false, label: text().on },
          { value: true, label: text().off },
        ]}
        value={muted.value}
        onChange={setMuted}
      />
      <Choice
        label={text().theme}
        choices={THEMES.map((value) => ({ value, label: text().themes[value] }))}
        value={theme.value}
        onChange={chooseTheme}
      />
      <Choice
        label={text().language}
        choices={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
        value={language.value}
        onChange={chooseLanguage}
      />
      {more && <more.MoreSettings />}
    </>
  );
}

export function SettingsButton(): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="options" label={text().settings} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={text().settings} onClose={() => setOpen(false)}>
          <Settings />
        </Dialog>
      )}
    </>
  );
}
