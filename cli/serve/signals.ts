/**
 * Exits at once when told to stop. There is nothing to wait for: every confirmed move is already on
 * disk, and Miniflare ends workerd when this process exits.
 */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(0));

  // npm runs this process through a shell, and signals only the shell, which may die without
  // passing the signal on. This process then gets a new parent.
  if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) {
    const shellPid = process.ppid;
    setInterval(() => process.ppid !== shellPid && process.exit(0), 100).unref();
  }
}
