// The page of `tavolo dev`. It draws what cli/dev sends it, and holds none of the author's code.

import '../ui/tokens.css';
import '../ui/base.css';
import '../ui/controls.css';
import './workbench.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { theme } from '../ui/theme';
import { connect, openFile, state } from './connection';
import { Workbench } from './Workbench';

effect(() => {
  const frames = [...document.querySelectorAll('iframe')].map((frame) => frame.contentDocument);
  document.documentElement.dataset.theme = theme.value;
  for (const framed of frames) framed?.documentElement.setAttribute('data-theme', theme.value);
});

effect(() => {
  const name = state.value?.game?.name;
  if (name) document.title = `${name} · Tavolo workbench`;
});

// A file that is dropped on the page is opened.
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
});

connect();
render(<Workbench />, document.body);
