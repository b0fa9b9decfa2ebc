import type { DirectoryObject } from '../../directory';
import type { MatchObject } from './object';
import { matchNotFound } from '../../refused';
import { isMatchID } from '../../secrets';
import type { HostEnv } from '../../settings';

/** The runtime's own stub types reject any value typed `unknown`, which a game's data is. */
type Stub<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export function matchStub(env: HostEnv, matchID: string): Stub<MatchObject> {
  if (!isMatchID(matchID)) throw matchNotFound(matchID);
  return env.MATCHES.getByName(matchID) as unknown as Stub<MatchObject>;
}

export function directoryStub(env: HostEnv): Stub<DirectoryObject> {
  return env.DIRECTORY.getByName('directory') as unknown as Stub<DirectoryObject>;
}
