import { beatsFloor, type Finding, type Shortcut } from '../../../contract/audit.js';
import { groupBy } from '../../../contract/group-by.js';
import { isOpen, type Label } from '../../../contract/label.js';
import { found, notApplicable, type Outcome, outcome } from '../findings.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { notEvidenceTrials } from '../shortcuts/not-evidence.js';
import { constantTrial, frequencyTrial, rulingOutTrial } from '../shortcuts/priors.js';
import { againstFloor, leadText, type Trial } from '../shortcuts/significance.js';
import { findTelltales, latestChangeTrial, logPhraseTrial } from '../shortcuts/telltales.js';
import type { Subject } from '../subject.js';

export const MIN_FAMILIES = 6;
const GIVEAWAY = { families: 4, recall: 0.8 };

export type Probed = Outcome & { shortcuts?: Shortcut[] };

function trialsOf(cases: CaseProfile[], { testbed }: Subject): Trial[] {
  const { categories } = testbed.benchmark;
  const open = cases.filter(({ label }) => isOpen(label.partition));
  const secret = cases.filter(({ label }) => !isOpen(label.partition));
  const split = open.length > 0 && secret.length > 0;
  return [
    constantTrial(secret.length > 0 ? secret : cases, categories),
    ...(split ? [frequencyTrial(secret, testbed), rulingOutTrial(secret, open, categories)] : []),
    ...notEvidenceTrials(cases),
    ...(cases.some(({ latestChange }) => latestChange) ? [latestChangeTrial(cases)] : []),
    ...(cases.some(({ phrases }) => phrases.length > 0) ? [logPhraseTrial(cases)] : []),
  ];
}

function blocks({ id, reads_evidence, measure }: Shortcut, origin: Label['origin']): boolean {
  // Which real incidents happened, and when, is nobody's choice. Their ids and order are.
  if (origin === 'collected') return id === 'case-ids' || id === 'order';
  // The list rightly shows which categories a system can have. That blocks only if it is worth points.
  return !reads_evidence && !(id === 'allowed-list' && measure === 'category');
}

export function findingsOf(shortcut: Shortcut, origin: Label['origin']): Finding[] {
  const { title, reads_evidence } = shortcut;
  const lead = [{ detail: leadText(shortcut) }];
  const standing = beatsFloor(shortcut);
  if (standing === 'no') return [];
  if (standing === 'unclear')
    return found('warn', `${title} is well above the floor, on too few families to rule out luck.`, lead);
  return found(
    blocks(shortcut, origin) ? 'block' : 'warn',
    `${title} beats the floor${reads_evidence ? '' : ' without evidence'}.`,
    lead,
  );
}

function giveawaysIn(cases: CaseProfile[]): { detail: string }[] {
  const telling = (profiles: CaseProfile[]) =>
    findTelltales(profiles).filter(
      ({ families, recall }) => families >= GIVEAWAY.families && recall >= GIVEAWAY.recall,
    );
  if (!cases.some(({ sayings }) => sayings.length > 0))
    return telling(cases).map(({ phrase, fault }) => ({ detail: `"${phrase}" means ${fault}` }));
  const said = cases.map((it) => ({
    ...it,
    phrases: it.sayings.map((text) => ({ text, writer: '', peer: undefined })),
  }));
  const byFault = groupBy(telling(said), ({ fault }) => fault);
  const faults = new Set(cases.flatMap(({ label }) => label.fault ?? [])).size;
  const each = Array.from(byFault, ([fault, [{ phrase }]]) => `"${phrase}" means ${fault}`);
  return each.length > 0 ? [{ detail: `${each.length} of ${faults} faults: ${each.join('; ')}` }] : [];
}

export function checkShortcuts(subject: Subject): Probed {
  const origins = [
    ...groupBy(
      subject.cases.filter(({ label }) => !label.unresolved),
      ({ label }) => label.origin,
    ),
  ];
  const enough = origins.filter(([, cases]) => new Set(cases.map(({ label }) => label.family)).size >= MIN_FAMILIES);
  if (enough.length === 0)
    return notApplicable(`With fewer than ${MIN_FAMILIES} families, a shortcut cannot be told from luck.`);
  const probed = enough.flatMap(([origin, cases]) =>
    trialsOf(cases, subject).map((trial) => {
      const title = origins.length > 1 ? `${trial.title} (${origin} cases)` : trial.title;
      return { origin, shortcut: againstFloor({ ...trial, title }, subject.testbed.benchmark.categories) };
    }),
  );
  const giveaways = enough.flatMap(([, cases]) => giveawaysIn(cases));
  const needs = { frequency: 'validation and test cases', 'latest-change': 'changes', 'log-phrase': 'logs' };
  const lacking = Object.entries(needs).filter(([id]) => !probed.some(({ shortcut }) => shortcut.id === id));
  const findings = probed.map(({ shortcut, origin }) => findingsOf(shortcut, origin));
  return {
    ...outcome(
      `Tried ${probed.length} probes.${lacking.length > 0 ? ` Those that need ${lacking.map(([, what]) => what).join(' or ')} do not apply.` : ''}`,
      ...findings,
      found('warn', 'Single log phrases give faults away.', giveaways),
    ),
    shortcuts: probed.map(({ shortcut }) => shortcut),
  };
}
