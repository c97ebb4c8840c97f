import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attemptPath } from '../contract/attempt.js';
import type { Protocol } from '../contract/benchmark.js';
import { InputError } from '../contract/errors.js';
import { writeJson, writeJsonLines } from '../contract/json-files.js';
import { PACKAGE_VERSION } from '../contract/package.js';
import { hasReport, type RunRecord, type StoredRun } from '../contract/run.js';
import { HiddenTestbed, type PublicTestbed } from '../contract/testbed.js';
import { copyFiles } from './copy-testbed.js';
import { generationsOf } from './provenance.js';

export interface CarryOver {
  /** Attempts kept. */
  carried: number;
  /** Attempts at cases that have left the partition. */
  dropped: number;
  to_run: { case_id: string; reason: string }[];
}

/** These change how many attempts are made or tolerated, and nothing within one. */
const OUTSIDE_AN_ATTEMPT = ['repeats', 'gap_tolerance', 'infrastructure_retries'];

/** The new release's protocol, with whatever the run itself had overridden. */
function protocolOn({ protocol }: RunRecord, before: PublicTestbed, after: PublicTestbed): Protocol {
  const overrides = Object.entries(protocol).filter(
    ([key, value]) => before.benchmark.limits[key as keyof Protocol] !== value,
  );
  return { ...after.benchmark.limits, ...Object.fromEntries(overrides) };
}

function reasonToRunAll(
  record: RunRecord,
  protocol: Protocol,
  before: PublicTestbed,
  after: PublicTestbed,
): string | undefined {
  const keys = Object.keys(protocol) as (keyof Protocol)[];
  const changed = keys.find((key) => !OUTSIDE_AN_ATTEMPT.includes(key) && protocol[key] !== record.protocol[key]);
  if (changed) return `the protocol's ${changed} changed`;
  if (record.agent.kind === 'model' && !isDeepStrictEqual(before.benchmark.prompt, after.benchmark.prompt))
    return 'the prompt changed';
  const studies = record.agent.settings.built_in === 'frequency';
  if (studies && !isDeepStrictEqual(before.validationLabels(), after.validationLabels()))
    return 'the labels that it learns from changed';
  return undefined;
}

/** What comes of a live attempt depends on the hidden half too. */
function playsAlike(caseId: string, ...testbeds: PublicTestbed[]): boolean {
  const [before, after] = testbeds.map((testbed) => {
    const hidden = new HiddenTestbed(testbed);
    return hidden.present && [hidden.record(caseId)?.scenario, generationsOf(hidden.hiddenDir).at(-1)?.catalog_digest];
  });
  return before !== false && isDeepStrictEqual(before, after);
}

/** Writes a run of `after` that holds each attempt of `run` whose input and protocol would be the same there. */
export function carryOver(run: StoredRun, before: PublicTestbed, after: PublicTestbed, dir: string): CarryOver {
  const { record } = run;
  const rows = after.index
    .filter(({ partition }) => record.partition === 'all' || partition === record.partition)
    .filter(({ case_id }) => !record.partial || record.case_ids.includes(case_id));
  if (rows.length === 0)
    throw new InputError(
      `${after.publicDir}: it has none of this run's ${record.partition} cases, so there is nothing to carry over.`,
    );
  const protocol = protocolOn(record, before, after);
  const forAll = reasonToRunAll(record, protocol, before, after);
  const oldDigests = new Map(before.wholeIndex.map((row) => [row.case_id, row.sha256]));
  const stale = new Map(
    rows.map(({ case_id, sha256 }) => {
      const own = oldDigests.has(case_id)
        ? oldDigests.get(case_id) !== sha256 && 'its evidence or task changed'
        : 'it is new';
      return [
        case_id,
        own || forAll || (protocol.live && !playsAlike(case_id, before, after) && 'its scenario or catalog changed'),
      ];
    }),
  );
  const current = run.results.filter(({ case_id }) => stale.has(case_id));
  const results = current.filter(
    (it) => !stale.get(it.case_id) && it.repeat < protocol.repeats && (it.status !== 'infrastructure' || hasReport(it)),
  );
  const path = basename(after.publicDir) === 'public' ? dirname(after.publicDir) : after.publicDir;
  const carried: RunRecord = {
    ...record,
    id: randomUUID(),
    // The attempts still to make will not be interleaved with another arm's.
    experiment: undefined,
    testbed: { path, name: after.benchmark.name, fingerprint: after.fingerprint },
    case_ids: rows.map(({ case_id }) => case_id).sort(),
    protocol,
    versions: { ...record.versions, faultbed: PACKAGE_VERSION, prompt: `${after.benchmark.prompt.version}` },
    carried_from: { run_id: record.id, fingerprint: before.fingerprint, attempts: results.length },
  };
  const records = results
    .map(({ case_id, repeat }) => attemptPath(run.dir, case_id, repeat))
    .filter((file) => existsSync(file));
  copyFiles(
    run.dir,
    dir,
    records.map((file) => relative(run.dir, file)),
  );
  writeJsonLines(join(dir, 'results.jsonl'), results);
  writeJson(join(dir, 'run.json'), carried);
  const made = new Map<string, number>();
  for (const { case_id } of results) made.set(case_id, (made.get(case_id) ?? 0) + 1);
  return {
    carried: results.length,
    dropped: run.results.length - current.length,
    to_run: carried.case_ids
      .filter((caseId) => (made.get(caseId) ?? 0) < protocol.repeats)
      .map((case_id) => ({ case_id, reason: stale.get(case_id) || 'the run has too few attempts at it' })),
  };
}
