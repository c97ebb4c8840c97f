import { coresOf } from '../../contract/system.js';
import type { AddedParts } from '../added/added-parts.js';
import { mix, Purpose, uniform } from '../draws.js';
import { type Behaviour, useCpu, wait } from '../effects.js';
import type { Settings } from '../settings.js';
import { type Server, startRuns } from '../subsystems/background.js';
import { doChores } from '../subsystems/chores.js';
import { crashIfDue } from '../subsystems/crashes.js';
import type { Whole } from '../subsystems/index.js';
import { Jobs } from '../subsystems/jobs.js';
import { Heap } from '../subsystems/memory.js';
import { startUploads } from '../subsystems/uploads.js';
import type { Links } from './links.js';
import type { Process } from './process.js';
import type { Role } from './role.js';

function* occupyCore(us: number): Behaviour {
  yield useCpu(us);
}

/** Gives each subsystem that works between requests its turn, once a second. */
export function* housekeeping(
  process: Process<Whole>,
  role: Role<Settings> | null,
  links: Links,
  startedAtUs: number,
  server: Server,
  added: AddedParts | null,
): Behaviour {
  const { host } = process;
  const heap = new Heap(process);
  const jobs = new Jobs(process);
  // Ticks keep to the run's own seconds, so that a pause or a restart does not shift later draws.
  const phaseUs = Math.floor(1e6 * uniform(process.key, Purpose.Network));
  for (;;) {
    const second = Math.floor((host.nowUs() - phaseUs) / 1e6) + 1;
    yield wait(second * 1e6 + phaseUs - host.nowUs());
    const key = mix(process.key, second);
    if (crashIfDue(process, startedAtUs)) return;
    const { batch } = process.settings;
    host.holdMemory(heap.grow(key, batch?.memoryMb ?? 0, role?.heldMb?.() ?? 0) + (added?.heldMb() ?? 0));
    doChores(process, key);
    role?.tick?.();
    added?.tick();
    links.tick(second);
    startUploads(process, links.pools, key);
    jobs.tick();
    if (process.spec.kind === 'job' || process.spec.kind === 'client') startRuns(process, server, key);
    const pauseUs = heap.pauseUs(key, batch?.gcMs ?? 0);
    for (let core = 1; core < coresOf(process.spec); core++) host.spawn(occupyCore(pauseUs));
    yield useCpu(pauseUs);
    process.counts.gcPauseUs += pauseUs;
  }
}
