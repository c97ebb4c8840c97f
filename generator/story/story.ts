import type { ChangedSignals } from '../../contract/case-record.js';
import { once } from '../../contract/once.js';
import { RESOLVER } from '../../contract/platform.js';
import { related } from '../../contract/relations.js';
import type { Link, Story } from '../../contract/story.js';
import { type Topology, USERS } from '../../contract/telemetry.js';
import { type Injection, landingOf } from '../../faults/injection.js';
import { actedBefore, type Reaction, trippedUs } from '../../faults/reaction.js';
import {
  ALONG_CALLS,
  hopsAlong,
  type Leg,
  landings,
  legsOf,
  turnsBack,
  wayBetween,
} from '../../faults/signatures/chains.js';
import { calendar } from '../capture/calendar.js';
import { rulesOf } from '../scenarios/scenario.js';
import type { Trial } from '../try-scenario.js';
import { telemetryIn } from '../verification/scenes.js';
import { type Sign, Signs } from './signs.js';

/** The entities crossed from the cause to the site. */
export function hopsIn({ scenario, candidates, site, scene }: Trial): number | null {
  const { injection } = scenario;
  return injection && site ? hopsAlong(legsOf(candidates, injection, rulesOf(scenario), site), scene.topology) : null;
}

/** The entities after a leg's actor, up to its end. */
function wayOf({ actor, like, end }: Leg, topology: Topology): string[] {
  const { component } = actor;
  const relation = like.fault.targets.victim?.is;
  const isDirect = relation && !ALONG_CALLS.includes(relation) && landings(like, topology).includes(end);
  const onward =
    actor.peer && end !== component && !wayBetween(topology, actor.peer, end)?.includes(component) && actor.peer;
  const crossed = actor.victim && !turnsBack(like, actor.victim, end, topology) && actor.victim;
  const landing = isDirect ? end : crossed || onward || component;
  const [node] = related(topology, component, 'node').filter((name) =>
    related(topology, landing, 'node').includes(name),
  );
  const shared = (relation === 'neighbour' && node) || (relation === 'any' && RESOLVER) || [];
  return [...new Set([shared, wayBetween(topology, landing, end) ?? [landing, end]].flat())].filter(
    (name) => name !== component,
  );
}

function openingOf({ actor }: Leg, { evidence, scenario, journal }: Trial): { says: string[]; signs: Sign[] } {
  if ('watches' in actor) {
    const began = calendar(scenario.timeline.epochMs)(trippedUs(actor, journal) ?? 0);
    return {
      says: [`at ${began.slice(11, 19)} its calls to ${actor.watches} set off its rule ${actor.name}`],
      signs: [],
    };
  }
  const change = actor.change && evidence.changes.find(({ id }) => id === actor.change);
  if (!change) return { says: [], signs: [] };
  const { id, kind, time, component } = change;
  return {
    says: [],
    signs: [
      {
        says: `it had the ${kind} change ${id} at ${time.slice(11, 19)}`,
        citation: { kind: 'change', component, time },
      },
    ],
  };
}

/** The links that can be cited, and the entities that must be and cannot. */
function chainOf(
  legs: Leg[],
  signsIn: (leg: number) => Pick<Signs, 'at'>,
  trial: Trial,
): { chain: Link[]; unseen: string[] } {
  const links = legs.flatMap((leg, place) => {
    const signs = signsIn(place);
    const { actor, like, end } = leg;
    const named = like.fault.signature.flatMap(({ all }) => all.flatMap((each) => ('metric' in each ? each : [])));
    const namedAt = (own: boolean) => named.flatMap(({ metric, at }) => ((at === 'target') === own ? metric : []));
    const opening = openingOf(leg, trial);
    const link = (entity: string, found: Sign[], lead: string[] = []) => {
      const says = [...lead, ...found.map(({ says }) => says)].join('; ');
      return {
        entity,
        says: `${says.replace(/^(?:it|at|a) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`,
        citations: found.map(({ citation }) => citation),
      };
    };
    const first: Link = {
      ...link(actor.component, [...opening.signs, ...signs.at(actor.component, namedAt(true))], opening.says),
      role: 'watches' in actor ? 'reaction' : 'cause',
      fault: actor.fault,
    };
    const further = wayOf(leg, trial.scene.topology).map(
      (entity): Link => ({ ...link(entity, signs.at(entity, namedAt(false))), role: 'passage' }),
    );
    return [first, ...further].map((each) => ({ link: each, needed: each === first || each.entity === end }));
  });
  return {
    chain: links.flatMap(({ link }) => (link.citations.length > 0 ? link : [])),
    unseen: links.flatMap(({ link, needed }) => (needed && link.citations.length === 0 ? link.entity : [])),
  };
}

/** What happened in a trial on a platform. `unseen` are the links of the cause's chain that the agent's files do not show. */
export function storyOf(trial: Trial, changed: ChangedSignals | null): { story: Story; unseen: string[] } {
  const { scenario, evidence, site, journal } = trial;
  const { injection, timeline, depth, additions } = scenario;
  const telemetry = telemetryIn({ ...evidence, logs: [], spans: [] }, additions);
  const tell = (head: Injection, rules: Reaction[], end: string | null, against: ChangedSignals | null) => {
    const iso = calendar(timeline.epochMs);
    const starts = [head.onsetUs, ...rules.map((rule) => trippedUs(rule, journal) ?? head.onsetUs)].map((timeUs) =>
      iso(timeUs),
    );
    const [onset = '', last] = [starts[0], evidence.task.window.end];
    const between = (from = onset, to = last) => new Signs(evidence, telemetry, { onset, from, to }, against);
    // Once the next link has begun, what is seen may be that link's doing.
    const signsIn = (leg: number) => {
      const [alone, onward] = [between(starts[leg], starts[leg + 1]), once(() => between(starts[leg]))];
      return {
        at(entity: string, first: readonly string[]) {
          const found = alone.at(entity, first);
          return found.length > 0 || leg === rules.length ? found : onward().at(entity, first);
        },
      };
    };
    const final = rules.at(-1) ?? head;
    return chainOf(legsOf(trial.candidates, head, rules, end ?? final.peer ?? landingOf(final)), signsIn, trial);
  };
  const { chain, unseen } = injection ? tell(injection, rulesOf(scenario), site, changed) : { chain: [], unseen: [] };
  const touched = new Set([...(changed?.metrics ?? []), ...(changed?.logs ?? [])].map(({ component }) => component));
  const bystanders = (depth?.bystanders ?? []).map((bystander) => {
    const { by, change, onPath } = bystander;
    const acting = rulesOf(scenario, bystander.chain).filter((rule) => actedBefore(timeline.reportedUs, rule, journal));
    return {
      cause_id: by,
      ...(change && { change }),
      on_path: onPath,
      chain: tell(bystander, acting, null, null).chain,
    };
  });
  const victims = [...touched].filter((name) => name !== USERS && !chain.some(({ entity }) => entity === name)).sort();
  return { story: { chain, victims, bystanders }, unseen };
}
