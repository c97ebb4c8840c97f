import { mixText, Purpose, uniform } from '../draws.js';
import type { Process } from '../service/process.js';
import { amount, event, limit, wording } from '../subsystem.js';

export const crashes = {
  settings: { exitAfterS: limit(amount, 'The process exits once it has been up this long.') },
  events: {
    'process.started': event('The process is ready for requests.'),
    'process.crashed': event('The process exits on an uncaught exception.', { exception: wording }),
  },
};

/** Ends the process if its time is up, and says whether it did. */
export function crashIfDue(process: Process<typeof crashes>, startedAtUs: number): boolean {
  const { host, settings, component } = process;
  if (settings.exitAfterS === null || host.nowUs() - startedAtUs < 1e6 * settings.exitAfterS) return false;
  process.emit('process.crashed', { exception: uniform(mixText(0, component), Purpose.Wording) });
  host.exit();
  return true;
}
