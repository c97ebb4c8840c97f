import { instancesOf, splitEndpoint } from '../../contract/system.js';
import { USERS } from '../../contract/telemetry.js';
import { choice, mix, mixText, Purpose } from '../draws.js';
import { type Behaviour, call, type Host, type Request, wait } from '../effects.js';
import { codeOf } from '../failures.js';
import type { Stage } from '../play.js';
import { NO_PARENT } from '../recording.js';
import { type Arrival, planArrivals } from './arrivals.js';

const CRAWLER_TIMEOUT_MS = 1000;

interface Route {
  component: string;
  operation: string;
  instances: string[];
}

interface Crowd {
  host: Host;
  stage: Stage;
  runKey: number;
}

/** Sends the planned requests. Each user's request is recorded as a root span, whose instance is the journey. */
export function* users(host: Host, stage: Stage): Behaviour {
  const crowd = { host, stage, runKey: mixText(0, `${stage.streamKey}/requests`) };
  const routes = new Map<string, Route>();
  for (const [trace, arrival] of planArrivals(stage).entries()) {
    yield wait(Math.max(0, arrival.timeUs - host.nowUs()));
    const route = routes.get(arrival.call) ?? routeOf(stage, arrival.call);
    routes.set(arrival.call, route);
    host.spawn(visit(crowd, route, arrival, trace));
  }
}

function routeOf({ system }: Stage, endpoint: string): Route {
  const [component, operation] = splitEndpoint(endpoint);
  return { component, operation, instances: instancesOf(system, component) };
}

function* visit(
  { host, stage, runKey }: Crowd,
  { component, operation, instances }: Route,
  { journey, streamMs }: Arrival,
  trace: number,
): Behaviour {
  const timeoutUs =
    1000 * ((journey && stage.system.journeys[journey]?.timeout_ms) || CRAWLER_TIMEOUT_MS + 10 * streamMs);
  const key = mix(runKey, trace);
  const startUs = host.nowUs();
  const flaw = journey ? 'none' : 'path';
  const request: Request = {
    operation,
    from: USERS,
    trace,
    key,
    input: key,
    deadlineUs: startUs + timeoutUs,
    signedAtUs: startUs,
    flaw,
    field: '',
    streamMs,
  };
  const reply = yield call(choice(key, Purpose.Replica, instances), request, timeoutUs);
  if (!journey) return;
  host.span({
    trace,
    id: key,
    parent: NO_PARENT,
    component: USERS,
    instance: journey,
    name: operation,
    kind: 'client',
    peer: component,
    startUs,
    durationUs: host.nowUs() - startUs,
    code: codeOf(reply),
    attempt: 1,
  });
}
