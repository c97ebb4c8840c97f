import { access } from './access.js';
import { admission } from './admission.js';
import { background } from './background.js';
import { breaker } from './breaker.js';
import { broker } from './broker.js';
import { bulkExports } from './bulk-exports.js';
import { cache } from './cache.js';
import { chores } from './chores.js';
import { clock } from './clock.js';
import { consumerGroups } from './consumer-groups.js';
import { container } from './container.js';
import { autoscaling, nodes, pods, replication, rollouts, schedules, scheduling, services } from './controller.js';
import { crashes } from './crashes.js';
import { database } from './database.js';
import { discovery } from './discovery.js';
import { handlers } from './handlers.js';
import { hotRows } from './hot-rows.js';
import { indexes } from './indexes.js';
import { jobs } from './jobs.js';
import { losses } from './losses.js';
import { memory } from './memory.js';
import { migrations } from './migrations.js';
import { network } from './network.js';
import { policy } from './policy.js';
import { pools } from './pools.js';
import { provider } from './provider.js';
import { routing } from './routing.js';
import { sessions } from './sessions.js';
import { sidecar } from './sidecar.js';
import { statements } from './statements.js';
import { tenancy } from './tenancy.js';
import { uploads } from './uploads.js';

/** In the order of the reference page. */
export const SUBSYSTEMS = [
  container,
  crashes,
  clock,
  network,
  admission,
  pools,
  policy,
  breaker,
  handlers,
  access,
  memory,
  jobs,
  database,
  cache,
  broker,
  consumerGroups,
  provider,
  bulkExports,
  uploads,
  chores,
  sidecar,
  routing,
  discovery,
  tenancy,
  background,
  nodes,
  pods,
  scheduling,
  rollouts,
  autoscaling,
  schedules,
  services,
  replication,
  statements,
  sessions,
  indexes,
  migrations,
  hotRows,
  losses,
] as const;

type Joined<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** All the subsystems as one. */
export type Whole = { [Part in 'settings' | 'events']: Joined<(typeof SUBSYSTEMS)[number][Part]> };

export const WHOLE: Whole = {
  settings: Object.assign({}, ...SUBSYSTEMS.map(({ settings }) => settings)),
  events: Object.assign({}, ...SUBSYSTEMS.map(({ events }) => events)),
};
