import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { isolatedName } from '../../../protocol/names';
import { storedSetting } from '../../storage/entries';
import { readTabNote, writeTabNote } from '../../storage/tab-notes';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Icon, IconButton } from '../../ui/Icon';
import { WithNames } from '../../ui/WithNames';
import type { OnlineSession } from '../../session/online-session';
import { text } from './text';

const [chatMuted, setChatMuted] = storedSetting('chatMuted', v.boolean(), false);

/** A phrase travels as a code, so that each reader sees it in their own language. */
function wordsOf(payload: unknown): string | undefined {
  if (typeof payload === 'string') return payload;
  const phrase = (payload as { phrase?: unknown } | null | undefined)?.phrase;
  return Object.entries(text().phrases).find(([code]) => code === phrase)?.[1];
}

/** A line's sender is the one who wrote it, also in the replay and after they have left. */
function senderOf(session: OnlineSession, seat: PlayerID, leaver: string | undefined): string {
  return isolatedName(leaver ?? session.table.value.seats[Number(seat)]?.name ?? '');
}

function Messages({ session }: { session: OnlineSession }): VNode {
  const log = useRef<HTMLDivElement>(null);
  const messages = chatMuted.value ? [] : session.chat.lines.value;
  const unsent = session.chat.unsent.value;
  const count = messages.length + unsent.length;
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [count]);
  return (
    <div ref={log} class="chat-lines" role="log" aria-label={text().chat} tabIndex={0}>
      {count === 0 && <p class="soft">{chatMuted.value ? text().chatMuted : text().chatEmpty}</p>}
      {messages.map(({ serial, sender, senderName, payload }) => {
        const words = wordsOf(payload);
        return (
          words && (
            <p key={serial}>
              <span class="chat-sender">
                <WithNames text={senderOf(session, sender, senderName)} />
              </span>{' '}
              <bdi translate={typeof payload !== 'string'}>{words}</bdi>
            </p>
          )
        );
      })}
      {unsent.map(({ id, payload, refused }) => (
        <p key={id} class="chat-unsent">
          <bdi translate={false}>{wordsOf(payload)}</bdi> ·{' '}
          {refused ? text().notSent : text().sending}
        </p>
      ))}
      {unsent.some(({ refused }) => refused) && (
        <Button look="small" label={text().sendAgain} onClick={() => session.chat.resend()} />
      )}
    </div>
  );
}

function Phrases({ session }: { session: OnlineSession }): VNode[] {
  return Object.entries(text().phrases).map(([phrase, words]) => (
    <Button
      key={phrase}
      look="small"
      label={words}
      disabled={session.connection.value !== 'open'}
      onClick={() => session.chat.say({ phrase })}
    />
  ));
}

function Composer({ session }: { session: OnlineSession }): VNode {
  const key = `chat-draft:${session.table.value.matchID}`;
  const [draft, setDraft] = useState(() => readTabNote(key));
  useLayoutEffect(() => void writeTabNote(key, draft), [draft]);
  const offline = session.connection.value !== 'open';
  function send(event: Event): void {
    event.preventDefault();
    if (offline || !draft.trim()) return;
    session.chat.say(draft.trim());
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

export function Chat({ session }: { session: OnlineSession }): VNode {
  const speaking = session.seat.value && !chatMuted.value;
  return (
    <div class="chat">
      <Messages session={session} />
      <div class="chat-phrases">
        {speaking && <Phrases session={session} />}
        <Button
          look="quiet small chat-mute"
          label={chatMuted.value ? text().unmute : text().mute}
          onClick={() => setChatMuted(!chatMuted.value)}
        />
      </div>
      {speaking && <Composer session={session} />}
    </div>
  );
}

/** Where the chat does not fit beside the board, a button opens it, and counts unread lines. */
export function ChatButton({ session }: { session: OnlineSession }): VNode {
  const [open, setOpen] = useState(false);
  const messages = session.chat.lines.value;
  const read = useRef<number>(undefined);
  // What was said before this page connected does not count as unread.
  if (open || (read.current === undefined && session.connection.value === 'open'))
    read.current = messages.length;
  const unread = messages
    .slice(read.current ?? Infinity)
    .filter(({ sender }) => !session.mySeats.includes(sender));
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
          <Chat session={session} />
        </Dialog>
      )}
    </>
  );
}
