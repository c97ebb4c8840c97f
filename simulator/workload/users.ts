import { USERS } from '../../contract/telemetry.js';
import { choice, mix, mixText, Purpose } from '../draws.js';
import { type Behaviour, call, type Host, type Request, wait } from '../effects.js';
import { BLEMISH_CODES, blemished, codeOf } from '../failures.js';
import { NO_PARENT } from '../recording.js';
import { addressesOf, destinationOf } from '../service/names.js';
import type { SpanWriter } from '../span-table.js';
import { LINGERING_US, type Stage } from '../stage.js';
import { pickPod } from '../subsystems/routing.js';
import type { Cluster } from '../surroundings.js';
import { type Arrival, arrivalsOf } from './arrivals.js';

const CRAWLER_TIMEOUT_MS = 1000;
const REFUSAL_US = 1000;

/** Where users learn of a platform's pods. */
interface Directory {
  readonly cluster: Cluster | null;
}

/** How the requests of one journey, or one crawler, are sent and recorded. */
interface Route {
  peer: string;
  operation: string;
  instances: string[];
  /** Both are null for a crawler. */
  timeoutMs: number | null;
  spans: SpanWriter | null;
}

/** Sends the planned requests. Each user's request is recorded as a root span, whose instance is the journey. */
export function* users(host: Host, stage: Stage, directory: Directory = { cluster: null }): Behaviour {
  const runKey = mixText(0, `${stage.streamKey}/requests`);
  const routes = new Map<string, Route>();
  let trace = 0;
  for (const arrival of arrivalsOf(stage)) {
    yield wait(Math.max(0, arrival.timeUs - host.nowUs()));
    const name = arrival.journey ?? arrival.call;
    let route = routes.get(name);
    if (!route) {
      route = routeOf(host, stage, arrival);
      routes.set(name, route);
    }
    host.spawn(visit(host, runKey, route, arrival, trace++, directory.cluster));
  }
}

function routeOf(host: Host, { system }: Stage, { call, journey }: Arrival): Route {
  const { peer, operation } = destinationOf(call);
  return {
    peer,
    operation,
    instances: addressesOf(system, peer),
    timeoutMs: journey ? (system.journeys[journey]?.timeout_ms ?? null) : null,
    spans: journey ? host.spans({ component: USERS, instance: journey, name: operation, kind: 'client', peer }) : null,
  };
}

function* visit(
  host: Host,
  runKey: number,
  { peer, operation, instances, timeoutMs, spans }: Route,
  { journey, streamMs }: Arrival,
  trace: number,
  cluster: Cluster | null,
): Behaviour {
  const timeoutUs = 1000 * (timeoutMs ?? CRAWLER_TIMEOUT_MS + 10 * streamMs);
  const key = mix(runKey, trace);
  const startUs = host.nowUs();
  const flaw = journey ? 'none' : 'path';
  const request: Request = {
    operation,
    from: USERS,
    trace,
    key,
    input: key,
    deadlineUs: startUs + timeoutUs + (cluster ? LINGERING_US : 0),
    signedAtUs: startUs,
    flaw,
    field: '',
    streamMs,
    zone: '',
    cost: 1,
    keepS: 0,
  };
  const pod = cluster
    ? pickPod(key, cluster.endpoints[peer]?.ready ?? [])?.name
    : choice(key, Purpose.Replica, instances);
  const answer = yield pod ? call(pod, request, timeoutUs) : wait(REFUSAL_US);
  const reply = pod ? answer : 'refused';
  spans?.write(
    trace,
    key,
    NO_PARENT,
    startUs,
    host.nowUs() - startUs,
    blemished(reply) ? BLEMISH_CODES[reply] : codeOf(reply),
    1,
  );
}
