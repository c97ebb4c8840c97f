import { componentOf, type System, type SystemKind } from '../contract/system.js';
import { isHealthy, type SettingsPatch } from '../simulator/settings.js';
import { type Flow, flowsOf, resultIsUsed, writes } from './traffic.js';

/** A component as one setting finds it: the flows are those within the setting's `peer`, `from` or `operation`. */
interface Place {
  system: System;
  kind: SystemKind;
  served: Flow[];
  sent: Flow[];
}

/** Why a setting can do nothing at a place, or false if it can. */
type Need = (place: Place) => string | false;

const ofKind =
  (needed: SystemKind): Need =>
  ({ kind }) =>
    kind !== needed && `only a ${needed} heeds it, and this is a ${kind}`;
const serving: Need = ({ served }) => served.length === 0 && 'no journey sends it the calls that the setting covers';
const calling: Need = ({ sent }) => sent.length === 0 && 'it makes none of the calls that the setting covers';

const consuming: Need = ({ system, served }) =>
  !served.some(({ from }) => system.components[from]?.kind === 'queue') && 'no queue delivers to it';

const resultUsed: Need = ({ system, served }) =>
  !served.some((flow) => resultIsUsed(system, flow)) &&
  'no later call "uses" the result, so nothing notices a wrong one';

const onPlatform: Need = ({ system }) => !system.platform && 'the system has no platform';
const PLATFORM_DATABASE = [onPlatform, ofKind('database')];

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
  cacheExpiry: [calling],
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
  backlogSkipped: [ofKind('queue')],
  rateLimitPerS: [ofKind('provider')],
  consumerBlocked: [consuming],
  pollIntervalMs: [consuming],
};

/** A sentence for each setting of a layer that can have no effect on a component. */
export function inertSettings(system: System, component: string, patch: SettingsPatch): string[] {
  const { kind } = componentOf(system, component);
  return Object.entries(patch).flatMap(([name, value]) => {
    if (isHealthy(name, value)) return [];
    const { peer, from, operation } = Object(value) as Record<string, string | null | undefined>;
    const served = flowsOf(system).filter(
      (flow) =>
        flow.to === component && (from ?? flow.from) === flow.from && (operation ?? flow.operation) === flow.operation,
    );
    const sent = flowsOf(system).filter((flow) => flow.from === component && (peer ?? flow.to) === flow.to);
    const reason = NEEDS[name as keyof SettingsPatch]
      ?.map((need) => need({ system, kind, served, sent }))
      .find(Boolean);
    return reason ? `${name} does nothing on ${component}: ${reason}.` : [];
  });
}
