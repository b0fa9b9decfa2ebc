/** Reads one record in a worker thread, so that a test can cap its memory and end it. */
import { parentPort, workerData } from 'node:worker_threads';
import { CARDS } from '../../client/games';
import { readRecord } from '../../client/records/read';

const reading = await readRecord(workerData, CARDS);
parentPort.postMessage('error' in reading ? reading.error : 'It opened');
