/** What the thread on the second core runs. */
import { serveErrands } from '../target/history/errands.ts';
import { scouting } from '../target/history/scouting.ts';
import { taping } from './why/taping.ts';

serveErrands([scouting, taping]);
