import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { recall, store } from '../../storage/entries';
import { Dialog } from '../../ui/Dialog';
import { Icon, IconButton } from '../../ui/Icon';
import type { OnlineMatch } from '../../session/online-session';
import { text } from './text';

const chatMuted = signal(recall('chatMuted') === true);

function toggleMuted(): void {
  chatMuted.value = !chatMuted.value;
  store('chatMuted', chatMuted.value);
}

/** A phrase travels as a code, so that each reader sees it in their own language. */
function wordsOf(payload: unknown): string | undefined {
  if (typeof payload === 'string') return payload;
  const phrase = (payload as { phrase?: unknown } | null | undefined)?.phrase;
  return Object.entries(text().phrases).find(([code]) => code === phrase)?.[1];
}

function Lines({ match }: { match: OnlineMatch }): VNode {
  const log = useRef<HTMLDivElement>(null);
  const messages = chatMuted.value ? [] : match.chat.value;
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages.length]);
  return (
    <div ref={log} class="chat-lines" role="log" aria-label={text().chat} tabIndex={0}>
      {messages.length === 0 && (
        <p class="soft">{chatMuted.value ? text().chatMuted : text().chatEmpty}</p>
      )}
      {messages.map(({ sender, payload }, index) => {
        const words = wordsOf(payload);
        return (
          words && (
            <p key={index}>
              <bdi class="chat-sender">{match.players[Number(sender)]?.name}</bdi>{' '}
              <bdi>{words}</bdi>
            </p>
          )
        );
      })}
    </div>
  );
}

function Phrases({ match }: { match: OnlineMatch }): VNode[] {
  return Object.entries(text().phrases).map(([phrase, words]) => (
    <button
      key={phrase}
      type="button"
      class="button small"
      disabled={match.connection.value !== 'open'}
      onClick={() => match.say({ phrase })}
    >
      {words}
    </button>
  ));
}

function Composer({ match }: { match: OnlineMatch }): VNode {
  const [draft, setDraft] = useState('');
  const offline = match.connection.value !== 'open';
  function send(event: Event): void {
    event.preventDefault();
    if (offline || !draft.trim()) return;
    match.say(draft.trim());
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
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <button class="icon-button" aria-label={text().send} disabled={offline}>
        <Icon name="send" />
      </button>
    </form>
  );
}

export function Chat({ match }: { match: OnlineMatch }): VNode {
  const speaking = match.seat.value && !chatMuted.value;
  return (
    <div class="chat">
      <Lines match={match} />
      <div class="chat-phrases">
        {speaking && <Phrases match={match} />}
        <button type="button" class="button quiet small chat-mute" onClick={toggleMuted}>
          {chatMuted.value ? text().unmute : text().mute}
        </button>
      </div>
      {speaking && <Composer match={match} />}
    </div>
  );
}

/** Where the chat does not fit beside the board, it waits behind a button with a count. */
export function ChatButton({ match }: { match: OnlineMatch }): VNode {
  const [open, setOpen] = useState(false);
  const messages = match.chat.value;
  const read = useRef<number>(undefined);
  // What was said before this page connected is not news.
  if (open || (read.current === undefined && match.connection.value === 'open'))
    read.current = messages.length;
  const unread = messages
    .slice(read.current ?? Infinity)
    .filter(({ sender }) => !match.mine.includes(sender));
  return (
    <>
      <IconButton
        icon="chat"
        label={text().chat}
        badge={chatMuted.value ? 0 : unread.length}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title={text().chat} onClose={() => setOpen(false)}>
          <Chat match={match} />
        </Dialog>
      )}
    </>
  );
}
