// Free play: what waits for this member, the open tables, and the form for a new one or a challenge.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { findMatch, peopleAt, type ClubTable, type MemberID } from '../../../protocol/club/club';
import { sendAction } from '../../club/requests';
import { whenOf } from '../../club/text';
import { findCard } from '../../games';
import { describeTerms } from '../../games/describe';
import { gamesFor, TermsPicker, usualTerms } from '../../games/terms';
import { listOf } from '../../match-view/names';
import { Button } from '../../ui/Button';
import { Choice } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { matchPath } from '../../ui/paths';
import { text as common } from '../../ui/text';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import { RequestForm } from './forms';
import { bySide } from './Results';
import { text } from './text';

const TWO = { least: 2, most: 2 };
const SEVERAL = { least: 2 };

export const GAMES_FOR_TWO = gamesFor(TWO);

function Line({ title, detail }: { title: string; detail: string }): VNode {
  return (
    <div class="club-line grow">
      <strong>
        <WithNames text={title} />
      </strong>
      <small class="soft">
        <WithNames text={detail} />
      </small>
    </div>
  );
}

/** The member's running matches, and the challenges to them. */
export function Calls(): VNode {
  const { session, club, seats, memberID, nameOf, act } = useClub();
  return (
    <div class="club-calls stack" aria-live="polite">
      {seats.map((seat) => {
        const { match, terms, round } = findMatch(club, seat.matchID)!;
        const others = listOf(match.players.filter((id) => id !== memberID).map(nameOf));
        const until = round?.closesAt ? [text().closes(whenOf(round.closesAt))] : [];
        return (
          <div key={seat.matchID} class="club-card club-call card row">
            <Line
              title={text().yourMatch(others)}
              detail={[describeTerms(terms), ...until].join(' · ')}
            />
            <Button look="primary" label={text().play} href={matchPath(seat.matchID)} />
          </div>
        );
      })}
      {session.challenges.map(({ tableID, opener, terms }) => (
        <div key={tableID} class="club-card club-call card row">
          <Line title={text().challengesYou(nameOf(opener))} detail={describeTerms(terms)} />
          <div class="row">
            <Button
              look="primary"
              label={text().accept}
              onClick={() => act({ type: 'sit', tableID })}
            />
            <Button label={text().decline} onClick={() => act({ type: 'closeTable', tableID })} />
          </div>
        </div>
      ))}
    </div>
  );
}

function TableRow({ table }: { table: ClubTable }): VNode {
  const { me, isOrganiser, nameOf, act } = useClub();
  const { tableID, terms, opener, invited, declined, winnerStays, sides, seats, queue } = table;
  const seated = seats.filter((id) => id !== null);
  const free = seats.length - seated.length;
  const isIn = me && peopleAt(table).includes(me.memberID);
  const names = sides
    ? bySide(
        seats.map((id) => (id ? nameOf(id) : '?')),
        sides,
      )
    : listOf(seated.map(nameOf));
  const challenge = declined
    ? text().declined(nameOf(invited!))
    : invited && text().challenges(nameOf(opener), nameOf(invited));
  const detail = [
    describeTerms(terms),
    winnerStays && text().winnerStays,
    !invited && free > 0 && text().seatsFree(free),
    queue.length > 0 && text().next(queue.map(nameOf).join(', ')),
  ];
  const send = (type: 'sit' | 'stand' | 'closeTable') => () => act({ type, tableID });
  return (
    <li class="row" aria-live={isIn ? 'polite' : undefined}>
      <Line title={challenge ?? names} detail={detail.filter(Boolean).join(' · ')} />
      {isIn && (
        <Button
          key="stand"
          label={declined ? common().close : invited ? text().withdraw : text().stand}
          onClick={send('stand')}
        />
      )}
      {me && !isIn && !invited && (
        <Button
          key="sit"
          look="primary"
          label={free > 0 ? text().sit : text().queue}
          onClick={send('sit')}
        />
      )}
      {isOrganiser && !isIn && (
        <Button look="quiet" label={text().closeTable} onClick={send('closeTable')} />
      )}
    </li>
  );
}

/** With somebody `invited`, a challenge. It starts from what the member last played this evening. */
export function TableForm({ invited, onDone }: { invited?: MemberID; onDone: () => void }): VNode {
  const { session, club, memberID } = useClub();
  const seats = invited ? TWO : SEVERAL;
  const last = club.evening.matches.findLast(
    ({ players, terms }) =>
      players.includes(memberID!) && findCard(terms.gameName) && (!invited || players.length === 2),
  );
  const [terms, setTerms] = useState(last?.terms ?? usualTerms(gamesFor(seats)[0], seats));
  const [winnerStays, setWinnerStays] = useState(false);
  return (
    <RequestForm
      label={invited ? text().challenge : text().openTable}
      send={() => sendAction(session, { type: 'openTable', terms, invited, winnerStays })}
      onDone={onDone}
    >
      <TermsPicker seats={seats} terms={terms} onChange={setTerms}>
        {!invited && (
          <Choice
            label={text().afterMatch}
            choices={[
              { value: false, label: text().oneMatch },
              { value: true, label: text().winnerStays },
            ]}
            value={winnerStays}
            onChange={setWinnerStays}
          />
        )}
      </TermsPicker>
    </RequestForm>
  );
}

export function Tables(): VNode | null {
  const { session, club, me } = useClub();
  const [isOpening, setOpening] = useState(false);
  const tables = club.evening.tables.filter((table) =>
    table.declined ? table.opener === me?.memberID : !session.challenges.includes(table),
  );
  const mayOpen = me && gamesFor(SEVERAL).length > 0;
  if (!mayOpen && tables.length === 0) return null;
  return (
    <section class="club-card card stack">
      <div class="row">
        <h2 class="grow">{text().tables}</h2>
        {mayOpen && <Button label={text().openTable} onClick={() => setOpening(true)} />}
      </div>
      {tables.length === 0 && <p class="soft">{text().noTables}</p>}
      <ul class="club-list">
        {tables.map((table) => (
          <TableRow key={table.tableID} table={table} />
        ))}
      </ul>
      {isOpening && (
        <Dialog title={text().openTable} onClose={() => setOpening(false)}>
          <TableForm onDone={() => setOpening(false)} />
        </Dialog>
      )}
    </section>
  );
}
