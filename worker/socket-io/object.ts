import { MatchObject } from '../match/runtime/object';

export class SocketIOMatchObject extends MatchObject {}
