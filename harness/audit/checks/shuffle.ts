import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Shortcut } from '../../../contract/audit.js';
import { sha256 } from '../../../contract/digest.js';
import {
  caseDigest,
  type EvidenceFile,
  readStoredFile,
  STORED_NAMES,
  storedFilesIn,
} from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import { formatJson, readBytes } from '../../../contract/json-files.js';
import { percent } from '../../../contract/percent.js';
import { PublicTestbed } from '../../../contract/testbed.js';
import { finishTestbed, storeCaseFiles } from '../../../contract/testbed-writer.js';
import type { AgentChoice } from '../../agents/choose-agent.js';
import { shuffled } from '../../running/choose-cases.js';
import { exactMatch } from '../../scoring/measure.js';
import { found, notApplicable, type Outcome, outcome } from '../findings.js';
import { type Pilot, pilotRun, validationCases } from '../pilot.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { againstFloor, leadText } from '../shortcuts/significance.js';
import type { Subject } from '../subject.js';

const MIN_CASES = 6;
const MAX_CASES = 72;

/** Each case's donor is the next in a random ring of its system. Cases that are alone in theirs form one ring. */
function donorsOf(cases: readonly CaseProfile[]): Map<CaseProfile, CaseProfile> {
  const systems = groupBy(cases, ({ system }) => system);
  const mixed = shuffled(cases, 'shuffle', ({ label }) => label.case_id);
  const hasPeers = ({ system }: CaseProfile) => (systems.get(system)?.length ?? 0) > 1;
  const byPeers = cases.filter((profile) => !hasPeers(profile)).length !== 1;
  const rings = groupBy(mixed, (profile) => (byPeers && hasPeers(profile) ? profile.system : null));
  return new Map(
    [...rings.values()].flatMap((ring) => ring.map((profile, i) => [profile, ring[(i + 1) % ring.length] ?? profile])),
  );
}

/** A testbed in which each case keeps its id and label, and has all the rest from another. */
function shuffledTestbed({ testbed }: Subject, cases: readonly CaseProfile[], { scratchDir }: Pilot): PublicTestbed {
  const dir = mkdtempSync(join(scratchDir, 'shuffled-'));
  mkdirSync(join(dir, 'hidden'));
  const stored = Array.from(donorsOf(cases), ([{ label }, donor]) => {
    const from = testbed.caseDir(donor.label.case_id);
    const task = formatJson({ ...testbed.evidence(donor.label.case_id).task, case_id: label.case_id });
    const files = Object.fromEntries(
      storedFilesIn(from).map((file) => [STORED_NAMES[file], readBytes(join(from, STORED_NAMES[file]))]),
    );
    storeCaseFiles(dir, 'public', label.case_id, { ...files, 'task.json': task });
    const digestOfFile = (file: EvidenceFile) => sha256(file === 'task.json' ? task : readStoredFile(from, file));
    return { label, sha256: caseDigest(storedFilesIn(from), digestOfFile) };
  });
  finishTestbed(dir, { benchmark: testbed.benchmark, cases: stored, rejections: [] });
  return new PublicTestbed(dir);
}

export async function checkShuffle(subject: Subject, agent: AgentChoice, pilot: Pilot): Promise<Outcome> {
  const cases = validationCases(subject).slice(0, MAX_CASES);
  if (cases.length < MIN_CASES)
    return notApplicable(`It needs ${MIN_CASES} validation cases, and there are ${cases.length}.`);
  const scoreOn = async (testbed: PublicTestbed): Promise<Shortcut> => {
    const settings = { ...agent, cases: cases.map(({ label }) => label.case_id), protocol: { repeats: 1 } };
    const marked = await pilotRun({ ...subject, testbed }, settings, pilot);
    const marks = new Map(marked.cases.map((it) => [it.label.case_id, exactMatch(it) ?? 0]));
    const trial = { id: 'shuffle', title: marked.run.record.agent.name, reads_evidence: false, cases };
    return againstFloor(
      { ...trial, marks: cases.map(({ label }) => marks.get(label.case_id) ?? 0) },
      testbed.benchmark.categories,
    );
  };
  const real = await scoreOn(subject.testbed);
  const mixed = await scoreOn(shuffledTestbed(subject, cases, pilot));
  const simulated = cases.every(({ label }) => label.origin === 'simulated');
  const shown = real.accuracy > real.floor && mixed.accuracy < real.accuracy;
  return outcome(
    `On ${cases.length} validation cases, ${real.title} scored ${leadText(real)}, and ${percent(mixed.accuracy)} with the evidence shuffled.`,
    found(
      simulated ? 'block' : 'warn',
      'An agent stays above the floor with the evidence shuffled.',
      mixed.beats_floor ? [{ detail: leadText(mixed) }] : [],
    ),
    found(
      'warn',
      'The agent gains nothing from the real evidence, so the shuffle shows nothing.',
      shown || mixed.beats_floor ? [] : [{ detail: 'give a better agent with --agent' }],
    ),
  );
}
