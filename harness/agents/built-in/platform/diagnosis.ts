import { mean } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import { groupBy } from '../../../../contract/group-by.js';
import { related } from '../../../../contract/relations.js';
import { causeId } from '../../../../contract/task.js';
import type { Topology } from '../../../../contract/telemetry.js';
import type { Trail } from '../investigator/trails.js';
import type { Lead } from './lead.js';
import { type Reaction, reactionsIn } from './reactions.js';
import { diffs } from './runbooks/diffs.js';
import { places } from './runbooks/places.js';
import { services } from './runbooks/services.js';
import { stores } from './runbooks/stores.js';
import { Signs } from './signs.js';

const MOST_REACTIONS = 3;
/** The fit of a lead that nothing joins to the trouble. It can still win if there is no other. */
const UNCONNECTED = 0.05;

/** A lead, and the way from it to the alert. */
export interface Diagnosis extends Lead {
  /** From 0 to 1: its strength, times how well each link accounts for the next. */
  score: number;
  /** From the cause towards the users. */
  reactions: Reaction[];
  /** The bad request of the alerted journey that it accounts for best. */
  trail?: Trail | undefined;
}

type Wound = Pick<Trail, 'caller' | 'callee' | 'through' | 'code'>;

/** From 0 to 1: how well something that is felt at some entities accounts for one bad call. */
function fitOf({ entity, felt }: Pick<Lead, 'entity' | 'felt'>, wound: Wound, topology: Topology): number {
  const { caller, through, code } = wound;
  // A peer that refuses a credential is working.
  const callee = code === 'UNAUTHENTICATED' ? caller : wound.callee;
  if (callee === entity || felt.includes(callee)) return 1;
  if (felt.includes(caller)) return caller === entity ? 1 : 0.8;
  const touches = (names: string[]) => names.some((name) => felt.includes(name));
  // A trail ends early at a component that records no spans, has given up on a peer, or waits for its pool.
  if (touches(related(topology, callee, 'callee'))) return 0.65;
  if (touches(related(topology, callee, 'downstream'))) return 0.4;
  return touches(through) || touches(related(topology, callee, 'caller')) ? 0.3 : UNCONNECTED;
}

/** The causes that the runbooks find, by how well each accounts for the alert, the likeliest first. */
export function diagnosesOf(evidence: Evidence): Diagnosis[] {
  const { task, topology } = evidence;
  const signs = new Signs(evidence);
  const reactions = reactionsIn(signs);
  const leads = [places, diffs, stores, services]
    .flatMap((runbook) => [...runbook(signs)])
    .filter(({ entity, fault, strength }) => strength > 0 && task.allowed_causes.includes(causeId(entity, fault)));

  const explain = (wounds: readonly Wound[], passed: Reaction[]): Diagnosis[] => {
    const bearing = (link: Pick<Lead, 'entity' | 'felt'>) =>
      wounds.length > 0
        ? Math.sqrt(mean(wounds.map((wound) => fitOf(link, wound, topology) ** 2)))
        : link.felt.some((name) => signs.path.has(name))
          ? 0.6
          : UNCONNECTED;
    const further = reactions.flatMap((reaction) => {
      if (
        passed.some(({ entity }) => entity === reaction.entity) ||
        passed.length === MOST_REACTIONS ||
        bearing(reaction) <= 2 * UNCONNECTED
      )
        return [];
      const { trouble, trails } = signs.callsUnder(reaction);
      const watched =
        trails.length > 0 ? trails : [{ caller: reaction.entity, callee: reaction.peer, through: [], code: undefined }];
      return explain(watched, [reaction, ...passed]).map((it) => ({
        ...it,
        score: it.score * trouble * bearing(reaction),
      }));
    });
    // What a reaction does looks like faults of its own, so the better it is accounted for, the less those count.
    const bestOf = (some: Diagnosis[]) => Math.max(0, ...some.map(({ score }) => score));
    const unexplained = 1 - 0.6 * bestOf(further);
    const direct = leads.map((lead) => {
      const mimics = ({ entity, like }: Reaction) => entity === lead.entity && like === lead.fault;
      const genuine = passed.some(mimics)
        ? 0
        : Math.max(0, 1 - 3 * bestOf(further.filter((it) => it.reactions.some(mimics))) ** 2);
      return { ...lead, score: lead.strength * bearing(lead) * unexplained * genuine, reactions: passed };
    });
    return [...further, ...direct];
  };
  const ranked = explain(signs.trails, []).sort((a, b) => b.score - a.score);
  return Array.from(groupBy(ranked, ({ entity, fault }) => causeId(entity, fault)).values(), ([best]) => {
    const last = best.reactions.at(-1) ?? best;
    const [trail] = signs.trails.toSorted((a, b) => fitOf(last, b, topology) - fitOf(last, a, topology));
    return { ...best, trail };
  });
}
