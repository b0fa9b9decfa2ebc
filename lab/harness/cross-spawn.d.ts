declare module 'cross-spawn' {
  import type { ChildProcessWithoutNullStreams, SpawnOptions } from 'node:child_process';

  /** Node's `spawn`, which also finds a command such as `npm` on Windows, where that is a script. */
  export default function spawn(
    program: string,
    args: string[],
    options: SpawnOptions & { stdio: 'pipe' },
  ): ChildProcessWithoutNullStreams;
}
