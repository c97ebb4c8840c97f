import { type System, type SystemInput, splitEndpoint, systemSchema } from '../../contract/system.js';
import { callsPerS, flowsOf } from '../../faults/traffic.js';
import { Dice, deriveKey } from '../dice.js';
import { Draft, type Endpoint, type Part } from './draft.js';

const CALLS_A_JOURNEY = { least: 11, most: 15 };
const REQUESTS_PER_S = { least: 12, aJourney: 2 };
/** With more teams than this, each offers one journey rather than two, which keeps the load in bounds. */
const MOST_TEAMS_WITH_TWO_JOURNEYS = 3;

/** What one service relies on, besides other services. */
interface Service {
  part: Part;
  database: Part;
  cache: Part | undefined;
  /** Providers and queues, which only a writing journey calls. */
  outlets: Endpoint[];
  children: Service[];
}

/**
 * Makes up a system of `size` components. Teams of a few services each offer journeys; they share databases,
 * a few platform services, and each other's operations. Calls only go to what was built earlier, so there is no cycle.
 */
export function inventSystem(key: string, size: number): System {
  const dice = new Dice(key, 'system');
  const draft = new Draft(dice);
  const several = (role: Parameters<Draft['add']>[0], share: number) =>
    Array.from({ length: Math.max(1, Math.round(share * size * dice.between(0.7, 1.3))) }, () => draft.add(role));
  const [databases, caches, providers, queues] = [
    several('database', 0.13),
    several('cache', 0.08),
    several('provider', 0.04),
    several('queue', 0.045),
  ];
  const serviceCount = size - 1 - databases.length - caches.length - providers.length - 2 * queues.length;
  const services: Service[] = Array.from({ length: serviceCount }, (_, i) => ({
    part: draft.add('service'),
    database: databases[i] ?? dice.pick(databases),
    cache: undefined,
    outlets: [],
    children: [],
  }));
  dice.shuffled(services).forEach((service, i) => {
    service.cache = caches[i] ?? (dice.chance(0.2) ? dice.pick(caches) : undefined);
  });
  const platform = services.slice(0, Math.max(1, Math.round(serviceCount / 8)));
  const teams = formTeams(services.slice(platform.length), dice);
  const writers = teams.filter((_, i) => teams.length <= MOST_TEAMS_WITH_TWO_JOURNEYS || i % 2 === 0);

  const build = (service: Service, writes: boolean, built: Endpoint[]): Endpoint => {
    const { part, database, cache } = service;
    const endpoint = draft.serviceOperation(part, writes);
    if (cache) {
      const rebuild = draft.operation(database, `rebuild_${part.noun}`, [4, 7], [300, 450]);
      draft.connect(endpoint, draft.operation(cache, `get_${part.noun}`, [0.2, 0.4], [0.4, 1]), {
        on_miss: [rebuild.call],
      });
    }
    let earlier: Endpoint | undefined;
    for (const child of service.children.map((next) => build(next, writes, built))) {
      draft.connect(endpoint, child, earlier ? { uses: earlier.call } : {});
      earlier = child;
    }
    if (writes || !cache || databases[services.indexOf(service)])
      draft.connect(endpoint, draft.query(database, part.noun, writes));
    if (writes) for (const outlet of service.outlets) draft.connect(endpoint, outlet);
    built.push(endpoint);
    return endpoint;
  };

  const shared = platform.map((service) => build(service, false, []));
  const outlets = [
    ...providers.map((provider) => draft.operation(provider, `verify_${provider.noun}`, [0, 0], [80, 180])),
    ...queues.map((queue) =>
      addConsumer(draft, queue, dice.pick(databases), dice.chance(0.5) ? dice.pick(shared) : undefined),
    ),
  ];
  outlets.forEach((outlet, i) => {
    dice.pick(writers[i % writers.length] ?? []).outlets.push(outlet);
  });

  const offers = teams.flatMap((team) =>
    (teams.length <= MOST_TEAMS_WITH_TWO_JOURNEYS ? [false, true] : [writers.includes(team)]).map((writes) => ({
      team,
      writes,
    })),
  );
  const perS = Math.max(REQUESTS_PER_S.least, REQUESTS_PER_S.aJourney * offers.length);
  const gateway = draft.addGateway(Math.ceil(perS / 7));
  const journeys: SystemInput['journeys'] = {};
  const reusable: { endpoint: Endpoint; team: Service[] | null }[] = shared.map((endpoint) => ({
    endpoint,
    team: null,
  }));
  offers.forEach(({ team, writes }, i) => {
    const built: Endpoint[] = [];
    const head = build(team[0] as Service, writes, built);
    const [, offered] = splitEndpoint(head.call);
    const name = offered in gateway.spec.operations ? `${offered}_${i}` : offered;
    const entry = draft.operation(gateway, name, [0.8, 1.5], [1, 3]);
    const check = shared[i % shared.length] as Endpoint;
    const others = reusable.filter((other) => other.team !== team).map(({ endpoint }) => endpoint);
    fillOut(draft, dice, {
      built,
      team,
      others,
      roomCalls: dice.integer(CALLS_A_JOURNEY.least, CALLS_A_JOURNEY.most) - 1 - check.calls - head.calls,
    });
    draft.connect(entry, check);
    draft.connect(entry, head, i === 0 || dice.chance(0.3) ? { uses: check.call } : {});
    journeys[name.replaceAll('_', '-')] = {
      call: entry.call,
      weight: Math.round(10 * dice.between(1, writes ? 1.5 : 2.2)) / 10,
    };
    if (!writes) reusable.push(...built.map((endpoint) => ({ endpoint, team })));
  });

  const id = `generated-${deriveKey(key, 'id').slice(0, 10)}`;
  return provision(
    systemSchema.parse({
      id,
      description: `A generated system of ${size} components.`,
      requests_per_s: perS,
      journeys,
      components: draft.components,
    }),
  );
}

/** Splits services into trees of up to four, mostly chains. The first of each is its head. */
function formTeams(services: Service[], dice: Dice): Service[][] {
  const teams: Service[][] = [];
  for (let start = 0; start < services.length; ) {
    const team = services.slice(start, start + dice.integer(2, 4));
    team.slice(1).forEach((service, i) => {
      team[dice.chance(0.65) ? i : dice.integer(0, i)]?.children.push(service);
    });
    teams.push(team);
    start += team.length;
  }
  return teams;
}

function addConsumer(draft: Draft, queue: Part, database: Part, alsoCalls: Endpoint | undefined): Endpoint {
  const consumer = draft.operation(draft.add('consumer'), `handle_${queue.noun}`, [2, 4], [15, 45]);
  if (alsoCalls) draft.connect(consumer, alsoCalls);
  draft.connect(consumer, draft.query(database, queue.noun, true));
  const publish = draft.operation(queue, `publish_${queue.noun}`, [0.2, 0.5], [2, 4]);
  queue.spec.consumer = consumer.call;
  publish.calls += consumer.calls;
  return publish;
}

/** Brings a journey up to its number of calls, with calls to other teams and further queries. */
function fillOut(
  draft: Draft,
  dice: Dice,
  journey: { built: Endpoint[]; team: Service[]; others: Endpoint[]; roomCalls: number },
): void {
  const { built, team, others } = journey;
  for (let room = journey.roomCalls; room > 0; ) {
    const from = dice.pick(built);
    const fitting = others.filter(({ calls, call }) => calls <= room && !from.steps.some((step) => step.call === call));
    const service = team.find(({ part }) => part === from.part) as Service;
    const borrows = fitting.length > 0 && dice.chance(0.8);
    const to = borrows
      ? dice.pick(fitting)
      : draft.query(service.database, `${service.part.noun}_${dice.pick(['history', 'details', 'rules'])}`, false);
    const earlier = from.steps.find(({ call }) => built.some((own) => own.call === call));
    const more = !borrows
      ? {}
      : dice.chance(0.15)
        ? { optional: true }
        : earlier && dice.chance(0.6)
          ? { uses: earlier.call }
          : {};
    // Every operation above `from` grows too.
    const above = (endpoint: Endpoint): Endpoint[] =>
      built
        .filter(({ steps }) => steps.some(({ call }) => call === endpoint.call))
        .flatMap((parent) => [parent, ...above(parent)]);
    for (const parent of above(from)) parent.calls += to.calls;
    draft.connect(from, to, more);
    room -= to.calls;
  }
}

/** Gives busy components the workers, replicas and connections that their load needs. */
function provision(system: System): System {
  for (const [name, component] of Object.entries(system.components)) {
    const perS = callsPerS(
      system,
      flowsOf(system).filter(({ to }) => to === name),
    );
    if (component.kind === 'database') component.workers = Math.max(component.workers, Math.ceil(perS / 12));
    if (component.kind === 'service')
      component.replicas = Math.min(20, Math.max(component.replicas, Math.ceil(perS / 7)));
    if (component.kind === 'queue') component.partitions = Math.max(2, Math.ceil(perS / 2));
  }
  return system;
}
