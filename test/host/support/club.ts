// A club as its routes show it.

import { env } from 'cloudflare:workers';
import type { ClubAction } from '../../../protocol/club/club';
import { CODE_HEADER } from '../../../protocol/refusals';
import { advanceTime } from './control';
import { Tally } from './games';
import { post, request, upgrade } from './network';
import { connect, RawSocket, until } from './people';

export interface TestMember {
  memberID?: string;
  key: string;
}

export const bearer = ({ key }: TestMember) => ({ Authorization: `Bearer ${key}` });

/** A refusal as `status code: message`, and nothing for a success. */
export async function refusalOf(asked: Response | Promise<Response>) {
  const response = await asked;
  const text = await response.text();
  return response.ok
    ? undefined
    : `${response.status} ${response.headers.get(CODE_HEADER)}: ${text}`;
}

export class TestClub {
  readonly members: Required<TestMember>[] = [];
  readonly path: string;

  constructor(
    readonly clubID: string,
    readonly organiser: TestMember,
  ) {
    this.path = `/api/clubs/${clubID}`;
  }

  static async of(count: number) {
    const { clubID, key } = await (await post('/api/clubs', { name: 'Fridays' })).json();
    const club = new TestClub(clubID, { key });
    for (let index = 0; index < count; index++) await club.join(`Player ${index}`);
    return club;
  }

  get object() {
    return env.CLUBS.getByName(this.clubID);
  }

  async join(name: string) {
    const member = await (await post(`${this.path}/members`, { name })).json();
    this.members.push(member);
    return member as Required<TestMember>;
  }

  member(memberID: string) {
    return this.members.find((member) => member.memberID === memberID)!;
  }

  async read(member?: TestMember) {
    return (await request(this.path, { headers: member && bearer(member) })).json();
  }

  act(member: TestMember, action: ClubAction) {
    return refusalOf(post(`${this.path}/actions`, action, bearer(member)));
  }

  start(options = {}, member = this.organiser) {
    const body = { gameName: 'tally', pauseSeconds: 0, ...options };
    return refusalOf(post(`${this.path}/tournaments`, body, bearer(member)));
  }

  async seatOf(member: TestMember, game = Tally) {
    const { seat } = await this.read(member);
    return seat && { ...seat, game };
  }

  /** Comes to the member's waiting match. */
  async come(member: TestMember, game = Tally) {
    return connect(await this.seatOf(member, game));
  }

  async round() {
    return (await this.read()).tournament.rounds.at(-1);
  }

  async points(): Promise<Record<string, number>> {
    const { standings } = (await this.read()).tournament;
    return Object.fromEntries(standings.map(({ memberID, points }) => [memberID, points]));
  }

  /** The member comes and resigns, and the club hears of it. */
  async resign(member: TestMember, game = Tally) {
    const person = await this.come(member, game);
    const refusal = await person.act({ type: 'resign' });
    if (refusal) throw new Error(`Resigning was refused: ${refusal}`);
    await until(async () => (await this.seatOf(member))?.matchID !== person.seat.matchID);
    person.client.stop();
  }

  async socket(member?: TestMember) {
    const raw = new RawSocket(await upgrade(`${this.path}/socket`));
    raw.send({ type: 'hello', key: member?.key });
    await until(() => raw.frames.length > 0);
    return raw;
  }

  async pass(ms: number) {
    await advanceTime(ms);
    await this.object.fireAlarm();
  }

  async crash() {
    await this.object.crash().catch(() => {});
  }
}
