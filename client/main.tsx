import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './App';
import { language } from './language';
import { wakeSound } from './sound';
import { theme } from './theme';
import { installForOffline } from './updates';

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});

addEventListener('pointerup', wakeSound, { capture: true });
addEventListener('keydown', wakeSound, { capture: true });

installForOffline();
render(<App />, document.body);
