// Sends a move nonsense. If it takes that, it trusts its arguments.

import { describeCall, type Play } from '../jobs';
import { issueOf, type Report } from './issues';
import { contentOf, parseState, type Attempt } from './rules';
import { isContainer, leavesOf, mapValues, pathTo } from './values';

/** Of one play's arguments. */
const MOST_VALUES = 6;

function replaceLeaf(value: unknown, at: string, leaf: unknown, path = ''): unknown {
  if (!isContainer(value)) return path === at ? leaf : value;
  return mapValues(value, (member, key) => replaceLeaf(member, at, leaf, pathTo(path, key)));
}

export const contentText = (json: string): string => JSON.stringify(contentOf(parseState(json)));

/**
 * Sends a play that the move took again, with nonsense for each of its values in turn. A result whose
 * `contentText` is among the `harmless` shows that the value was ignored.
 */
export function trustsArguments(
  play: Play,
  harmless: (string | undefined)[],
  run: (play: Play) => Attempt,
  report: Report,
): boolean {
  let trusts = false;
  // A list or an object of which no value is checked may not even have the right shape.
  let isChecked = !play.args.some(isContainer);

  /** Gives the play if the game takes it. */
  function send(path: string, nonsense: unknown): Play | undefined {
    const sent = { ...play, args: replaceLeaf(play.args, path, nonsense) as unknown[] };
    const attempt = run(sent);
    if (attempt.type === 'state')
      return harmless.includes(contentText(attempt.json)) ? undefined : sent;
    isChecked = true;
    if (attempt.type === 'refused') return undefined;
    report(issueOf(attempt, sent)!, sent, true);
    trusts ||= !isContainer(nonsense) && !(attempt.type === 'threw' && attempt.isInMove);
    return undefined;
  }

  const leaves = [...leavesOf(play.args)].filter(([, leaf]) => typeof leaf !== 'boolean');
  for (const [path, leaf] of leaves.slice(0, MOST_VALUES)) {
    const isNumber = typeof leaf === 'number';
    const [low, high] = (isNumber ? [-1000, 1000] : ['nonsense']).map((each) => send(path, each));
    trusts ||= Boolean(low ?? high);
    // Any number or text may be meant, as a coordinate or a name. A bound on one side only is not.
    const plain = send(path, { nonsense: true }) ?? (isNumber && !high ? low : undefined);
    if (!plain) continue;
    const message = `A player could send this: ${describeCall(plain)} is accepted, though it is nonsense`;
    report({ kind: 'guess', id: `nonsense ${play.name}`, message }, plain);
  }
  return trusts || !isChecked;
}
