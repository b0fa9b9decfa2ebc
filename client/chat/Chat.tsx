import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { isolatedName } from '../../protocol/names';
import { pageVisible } from '../match-view/screen';
import { readTabNote, writeTabNote } from '../storage/tab-notes';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Icon, IconButton } from '../ui/Icon';
import { splitAtLinks } from '../ui/match-link';
import { WithNames } from '../ui/WithNames';
import './chat.css';
import {
  chatMuted,
  markRead,
  setChatMuted,
  unreadLines,
  wordsOf,
  type Conversation,
  type Line,
} from './conversation';
import { text } from './text';

interface ChatProps {
  conversation: Conversation;
}

function Message({ name, payload }: Line): VNode {
  return (
    <p>
      <span class="chat-sender">
        <WithNames text={isolatedName(name)} />
      </span>{' '}
      <bdi translate={typeof payload !== 'string'}>
        {splitAtLinks(wordsOf(payload)!, location.host).map(({ words, path }) =>
          path ? <a href={path}>{words}</a> : words,
        )}
      </bdi>
    </p>
  );
}

/** Marks lines as read while they are in view. Returns the first that came while they were not. */
function useReading(conversation: Conversation): Line | undefined {
  const { lines, connected } = conversation;
  const inView = connected && pageVisible.value && !chatMuted.value;
  const firstUnread = useMemo(() => unreadLines(conversation)[0], [inView]);
  useLayoutEffect(() => {
    if (inView) markRead(conversation);
  }, [inView, lines.at(-1)?.serial]);
  return firstUnread;
}

function Messages({ conversation }: ChatProps): VNode {
  const log = useRef<HTMLDivElement>(null);
  const { lines, unsent } = conversation;
  const messages = chatMuted.value ? [] : lines.filter(({ payload }) => wordsOf(payload));
  const firstUnread = useReading(conversation);
  const isEmpty = messages.length + unsent.length === 0;
  useLayoutEffect(
    () => log.current?.scrollTo(0, log.current.scrollHeight),
    [messages.at(-1)?.serial, unsent.length],
  );
  return (
    <div ref={log} class="chat-lines" role="log" aria-label={text().chat} tabIndex={0}>
      {isEmpty && <p class="soft">{chatMuted.value ? text().chatMuted : text().chatEmpty}</p>}
      {messages.map((line) => (
        <Fragment key={line.serial}>
          {line.serial === firstUnread?.serial && <div class="chat-unread">{text().unread}</div>}
          <Message {...line} />
        </Fragment>
      ))}
      {unsent.map(({ id, payload, refused }) => (
        <p key={id} class="chat-unsent">
          <bdi translate={false}>{wordsOf(payload)}</bdi> ·{' '}
          {refused ? text().notSent : text().sending}
        </p>
      ))}
      {unsent.some(({ refused }) => refused) && (
        <Button look="small" label={text().sendAgain} onClick={() => conversation.resend()} />
      )}
    </div>
  );
}

function Phrases({ conversation }: ChatProps): VNode[] {
  return Object.entries(text().phrases).map(([phrase, words]) => (
    <Button
      key={phrase}
      look="small"
      label={words}
      disabled={!conversation.connected}
      onClick={() => conversation.say({ phrase })}
    />
  ));
}

function Composer({ conversation }: ChatProps): VNode {
  const key = `chat-draft:${conversation.key}`;
  const [draft, setDraft] = useState(() => readTabNote(key));
  useLayoutEffect(() => void writeTabNote(key, draft), [draft]);
  const offline = !conversation.connected;
  function send(event: Event): void {
    event.preventDefault();
    if (offline || !draft.trim()) return;
    conversation.say(draft.trim());
    setDraft('');
  }
  return (
    <form class="row" onSubmit={send}>
      <input
        class="input grow"
        value={draft}
        maxLength={DEFAULT_LIMITS.chatLength}
        aria-label={text().message}
        placeholder={text().message}
        enterKeyHint="send"
        data-kept
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <button class="icon-button" aria-label={text().send} disabled={offline}>
        <Icon name="send" />
      </button>
    </form>
  );
}

export function Chat({ conversation }: ChatProps): VNode {
  const speaking = conversation.maySpeak && !chatMuted.value;
  return (
    <div key={conversation.key} class="chat">
      <Messages conversation={conversation} />
      <div class="chat-phrases">
        {speaking && <Phrases conversation={conversation} />}
        <Button
          look="quiet small chat-mute"
          label={chatMuted.value ? text().unmute : text().mute}
          onClick={() => setChatMuted(!chatMuted.value)}
        />
      </div>
      {speaking && <Composer conversation={conversation} />}
    </div>
  );
}

/** Where the chat does not fit beside the board, a button opens it, and counts unread lines. */
export function ChatButton({ conversation }: ChatProps): VNode {
  const [open, setOpen] = useState(false);
  const unread = open || chatMuted.value ? 0 : unreadLines(conversation).length;
  return (
    <>
      <IconButton icon="chat" label={text().chat} badge={unread} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={text().chat} onClose={() => setOpen(false)}>
          <Chat conversation={conversation} />
        </Dialog>
      )}
    </>
  );
}
