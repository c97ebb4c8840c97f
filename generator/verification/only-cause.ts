import { causeId } from '../../contract/task.js';
import { type Candidate, candidateOf } from '../../faults/eligibility.js';
import { actedBefore, tripOf } from '../../faults/reaction.js';
import { type Reacting, reachOf } from '../../faults/signatures/chains.js';
import type { Scene } from '../../faults/signatures/conditions.js';
import { asReaction, explainSignature, matchingCauses, signatureHolds } from '../../faults/signatures/match.js';
import { siteOf } from '../../faults/signatures/site.js';
import { judgedIn, rulesOf } from '../scenarios/scenario.js';
import type { Finding, Observations, Verdict } from './verdict.js';

type Known = Pick<Observations, 'scenario' | 'candidates' | 'cause' | 'journal'>;

const SOURCES = { files: "the agent's files", unsampled: 'the unsampled telemetry' };

/** The rules whose watched calls went bad, as the scrapes show, and whose reactions are seen too. */
function reactingIn({ scenario, candidates, journal }: Known, scene: Scene): Reacting[] {
  return (scenario.depth?.rules ?? []).flatMap((rule) => {
    const like = candidateOf(candidates, rule);
    const tripped = actedBefore(scenario.timeline.reportedUs, rule, journal);
    return tripped && signatureHolds(asReaction(like), scene) ? { ...like, watches: rule.watches } : [];
  });
}

/**
 * The causes that are tried. In an agent's files a bystander is a rival like any other. Beside a control it is none,
 * since the control has it too. With no fault, what a bystander can account for is left out.
 */
function contenders({ scenario, candidates, cause }: Known, { topology }: Scene, source: keyof typeof SOURCES) {
  const bystanders = scenario.depth?.bystanders ?? [];
  if (bystanders.length === 0 || (cause && source === 'files')) return candidates;
  const theirs = bystanders
    .flatMap((each) => [each, ...rulesOf(scenario, each.chain)])
    .map((each) => candidateOf(candidates, each));
  const reaches = cause ? [] : theirs.map((each) => reachOf(each, topology));
  return candidates.filter((each) => !theirs.includes(each) && !reaches.some((reach) => reach.has(each.component)));
}

export function checkOnlyCause(
  known: Known,
  seen: Scene,
  source: keyof typeof SOURCES,
): Finding & Pick<Verdict, 'rivals' | 'site'> {
  const { scenario, cause } = known;
  const expected = cause && causeId(cause.component, cause.fault.id);
  const [alerted] = cause && scenario.alert ? judgedIn(scenario) : [];
  const site = alerted ? siteOf(seen, alerted) : null;
  const tried = contenders(known, seen, source);
  const weighing = scenario.depth && cause ? { reacting: reactingIn(known, seen), nearest: source === 'files' } : {};
  const matches = matchingCauses(tried, seen, site, weighing);
  const rivals = matches.filter((id) => id !== expected);
  const found = (passed: boolean, what: string) => ({
    passed,
    detail: `Of ${tried.length} causes tried on ${SOURCES[source]}, ${what}`,
    rivals,
    site,
  });
  if (rivals.length > 0) return found(false, `these hold that should not: ${rivals.join(', ')}.`);
  if (!cause || matches.length > 0) return found(true, `${expected ? `only ${expected}` : 'none'} holds.`);
  if (signatureHolds(cause, seen))
    return found(false, `${expected} holds, and is not the earliest link behind the site, ${site}.`);
  return found(false, `none holds. ${expected} ${explainSignature(cause, seen)}`);
}

/** The cause's signature holds. So does each reaction's, and each was set off by its peer, after the link before it. */
export function checkChain({ scenario, candidates, journal }: Known, cause: Candidate, scene: Scene): Finding {
  let passed = signatureHolds(cause, scene);
  const details = [`The signature ${explainSignature(cause, scene)}`];
  let earlierUs = scenario.timeline.onsetUs;
  for (const rule of rulesOf(scenario)) {
    const like = asReaction(candidateOf(candidates, rule));
    const { time_us: beganUs, troubled = [] } = tripOf(rule, journal) ?? {};
    const when =
      beganUs === undefined
        ? 'never began'
        : `was set off by ${troubled.join(' and ')} ${Math.round((beganUs - earlierUs) / 1e6)} s later`;
    details.push(`The reaction of ${rule.component} to ${rule.watches} ${when}, and ${explainSignature(like, scene)}`);
    passed &&= troubled.includes(rule.watches) && (beganUs ?? 0) > earlierUs && signatureHolds(like, scene);
    earlierUs = beganUs ?? earlierUs;
  }
  return { passed, detail: details.join(' ') };
}
