// The page's link to `tavolo dev`: the state that it is sent, and the commands that it gives.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { patch } from '../../protocol/delta';
import type { Command, WorkbenchState } from '../../protocol/workbench';
import { Button } from '../ui/Button';

const RETRY_MS = 1000;

export const state = signal<WorkbenchState>();

/** The command has stopped. The page keeps what it had, and waits for it to start again. */
export const isCutOff = signal(false);

/** Why the last command failed. */
export const commandError = signal<string>();

export function connect(): void {
  const socket = new WebSocket(`ws://${location.host}/workbench/state`);
  socket.addEventListener('message', ({ data }) => {
    isCutOff.value = false;
    state.value = patch(state.value, JSON.parse(data));
  });
  socket.addEventListener('close', () => {
    isCutOff.value = true;
    setTimeout(connect, RETRY_MS);
  });
}

/** Resolves to why it failed, if it did. */
async function post(path: string, body: string | Blob): Promise<string | undefined> {
  try {
    const response = await fetch(`/workbench/${path}`, { method: 'POST', body });
    return response.ok ? undefined : await response.text();
  } catch {
    return 'tavolo dev does not answer.';
  }
}

/** For a caller that shows a failure itself. */
export function tryCommand(command: Command): Promise<string | undefined> {
  return post('command', JSON.stringify(command));
}

export function send(command: Command): void {
  void tryCommand(command).then((error) => (commandError.value = error));
}

export function CommandButton({ label, command }: { label: string; command: Command }): VNode {
  return <Button label={label} onClick={() => send(command)} />;
}

export function openFile(file: File): void {
  const path = `open?${new URLSearchParams({ name: file.name })}`;
  void post(path, file).then((error) => (commandError.value = error));
}
