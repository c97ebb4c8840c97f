import { layoutOf } from '../contract/layout.js';
import { instancesOf, type System, type SystemKind } from '../contract/system.js';
import type { Additions } from '../simulator/added/additions.js';
import { isHealthy, type SettingsPatch } from '../simulator/settings.js';
import { type Flow, flowsOf, resultIsUsed, writes } from './traffic.js';

type EntityKind = SystemKind | 'node' | 'zone';

/** An entity as one setting finds it: the flows are those within the setting's `peer`, `from` or `operation`. */
interface Place {
  system: System;
  kind: EntityKind;
  served: Flow[];
  sent: Flow[];
}

/** Why a setting can do nothing at a place, or false if it can. */
type Need = (place: Place) => string | false;

const ofKind =
  (...needed: EntityKind[]): Need =>
  ({ kind }) =>
    !needed.includes(kind) && `only a ${needed.join(' or ')} heeds it, and this is a ${kind}`;

/** Their calls belong to no journey, so they have no flows. */
const runsItself = (kind: EntityKind) => kind === 'job' || kind === 'client';
const serving: Need = ({ kind, served }) =>
  !runsItself(kind) && served.length === 0 && 'no journey sends it the calls that the setting covers';
const calling: Need = ({ kind, sent }) =>
  !runsItself(kind) && sent.length === 0 && 'it makes none of the calls that the setting covers';

const consuming: Need = ({ system, served }) =>
  !served.some(({ from }) => system.components[from]?.kind === 'queue') && 'no queue delivers to it';

const resultUsed: Need = ({ system, served }) =>
  !served.some((flow) => resultIsUsed(system, flow)) &&
  'no later call "uses" the result, so nothing notices a wrong one';

const onPlatform: Need = ({ system }) => !system.platform && 'the system has no platform';
const PLATFORM_DATABASE = [onPlatform, ofKind('database')];

/** The settings of nodes and zones, which heed no others. */
const OF_PLACES: Record<string, EntityKind> = { lost: 'node', diskServiceMs: 'node', zoneLossShare: 'zone' };

const NEEDS: Partial<Record<keyof SettingsPatch, Need[]>> = {
  ingress: [serving],
  expiredShare: [serving],
  extraWork: [serving],
  contentionMs: [serving],
  exceptions: [serving],
  unreadableReplies: [serving],
  wrongResults: [serving, resultUsed],
  lookupFailureShare: [calling],
  staleAddress: [calling],
  revokedCredential: [calling],
  unreturnedConnections: [calling],
  poolSize: [calling],
  timeout: [calling],
  eagerRetries: [calling],
  repeatedCalls: [calling],
  steadyRetries: [calling],
  cacheExpiry: [onPlatform, calling],
  cacheBypass: [calling],
  lockHoldMs: [
    ofKind('database'),
    ({ system, served }) => !served.some((flow) => writes(system, flow)) && 'no journey writes to it',
  ],
  diskGrowthRatio: [ofKind('database')],
  idleConnections: [onPlatform, calling],
  primaryReadMs: PLATFORM_DATABASE,
  missingIndex: [...PLATFORM_DATABASE, serving],
  longRead: PLATFORM_DATABASE,
  migration: PLATFORM_DATABASE,
  hotRows: PLATFORM_DATABASE,
  reversedLocks: [...PLATFORM_DATABASE, serving],
  cacheCapacityShare: [ofKind('cache')],
  cacheWarmed: [ofKind('cache')],
  malformedShare: [ofKind('queue')],
  extraCapacity: [ofKind('queue')],
  backlogSkipped: [onPlatform, ofKind('queue')],
  rateLimitPerS: [ofKind('provider')],
  consumerBlocked: [consuming],
  pollIntervalMs: [onPlatform, consuming],
  extraConnections: [onPlatform, calling],
  extraLookups: [onPlatform, calling],
  readsToPrimary: [onPlatform, calling],
  keepsPrimary: [onPlatform, calling],
  stuckWatches: [onPlatform, calling],
  logKb: [onPlatform, serving],
  shedShare: [onPlatform, serving],
  recordFormat: [onPlatform, serving],
  extraRuns: [ofKind('job', 'client')],
  fileGrowthMb: [ofKind('job')],
  jobRunsOn: [ofKind('job')],
  jobSuspended: [ofKind('job')],
  jobEnded: [ofKind('job')],
  previousFileServed: [ofKind('job')],
  mostRunsPerS: [ofKind('job', 'client')],
  deadLetters: [onPlatform, ofKind('queue')],
  heldReplicas: [onPlatform, ofKind('service', 'gateway')],
  probeTimeoutMs: [onPlatform],
  drainS: [onPlatform],
  rolloutStopsAt: [onPlatform],
  maxReplicas: [onPlatform, ofKind('service', 'gateway')],
  alsoSelects: [onPlatform],
  onlyZone: [onPlatform],
  replayPerS: PLATFORM_DATABASE,
};

function needsOf(name: string, additions?: Additions): Need[] {
  const place = OF_PLACES[name];
  if (place) return [ofKind(place)];
  const ofComponents: Need = ({ kind }) =>
    (kind === 'node' || kind === 'zone') && `it is a setting of components, and this is a ${kind}`;
  const added = additions?.settings[name];
  return [ofComponents, ...(added ? [ofKind(...added.on)] : (NEEDS[name as keyof SettingsPatch] ?? []))];
}

/** A replica stands for its component. */
function entityOf(system: System, name: string): [name: string, kind: EntityKind] | undefined {
  const [component, spec] =
    Object.entries(system.components).find(([id]) => id === name || instancesOf(system, id).includes(name)) ?? [];
  if (component && spec) return [component, spec.kind];
  const { nodes } = layoutOf(system);
  if (nodes.some((node) => node.name === name)) return [name, 'node'];
  return nodes.some(({ zone }) => zone === name) ? [name, 'zone'] : undefined;
}

/** A sentence for each setting of a layer that can have no effect where it is laid. */
export function inertSettings(system: System, at: string, patch: SettingsPatch, additions?: Additions): string[] {
  const [entity, kind] = entityOf(system, at) ?? [at];
  return Object.entries(patch).flatMap(([name, value]) => {
    if (isHealthy(name, value)) return [];
    if (!kind) return `${name} does nothing on ${at}: ${system.id} has nothing of that name.`;
    const { peer, from, operation } = Object(value) as Record<string, string | null | undefined>;
    const served = flowsOf(system).filter(
      (flow) =>
        flow.to === entity && (from ?? flow.from) === flow.from && (operation ?? flow.operation) === flow.operation,
    );
    const sent = flowsOf(system).filter((flow) => flow.from === entity && (peer ?? flow.to) === flow.to);
    const reason = needsOf(name, additions)
      .map((need) => need({ system, kind, served, sent }))
      .find(Boolean);
    return reason ? `${name} does nothing on ${entity}: ${reason}.` : [];
  });
}
