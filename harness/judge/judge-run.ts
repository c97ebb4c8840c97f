import { readdirSync } from 'node:fs';
import { InputError } from '../../contract/errors.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { readJson, writeJson } from '../../contract/json-files.js';
import {
  calibrationSchema,
  type Judge,
  type Judgement,
  judgePath,
  readRunCalibration,
} from '../../contract/judgement.js';
import { HiddenTestbed } from '../../contract/testbed.js';
import { lockFolder } from '../../jobs/folder-lock.js';
import { citationsOf } from '../scoring/citation-score.js';
import { checkCitation } from '../scoring/citations.js';
import type { MarkedAttempt, MarkedCase, MarkedRun } from '../scoring/marks.js';
import { hasFault } from '../scoring/measure.js';
import { calibrate } from './calibrate.js';
import { FIXTURES, FIXTURES_SOURCE } from './fixtures.js';
import { grade, type JudgeChoice, judgeOf, MAX_EXPLANATION_CHARS } from './grade.js';
import { inParallel } from './in-parallel.js';
import { answerDigest, deservesJudging, judgementOf } from './judge-score.js';
import { referenceOf } from './reference.js';
import type { Exhibit } from './rubric.js';

/** Grades the explanations that have no judgement yet, and stores each as it comes. */
export async function judgeRun(
  marked: MarkedRun,
  cases: readonly MarkedCase[],
  choice: JudgeChoice,
  calibrationFile?: string,
): Promise<void> {
  const { dir } = marked.run;
  const due = cases.filter(hasFault).flatMap(({ attempts }) => attempts.filter(deservesJudging));
  if (due.length === 0)
    throw new InputError(`${dir}: no right answer to a fault case has an explanation, so there is nothing to judge.`);
  const judge = await judgeOf(choice);
  const brought = calibrationFile === undefined ? undefined : readJson(calibrationFile, calibrationSchema);
  const unlike = brought && differenceOf(brought.judge, judge);
  if (unlike) throw new InputError(`${calibrationFile}: it is another judge's (${unlike}). Calibrate this one.`);
  const unlock = lockFolder(judgePath(dir, ''));
  try {
    const earlier = readRunCalibration(dir);
    const changed = earlier && differenceOf(earlier.judge, judge);
    if (changed && readdirSync(judgePath(dir, '')).some((name) => /\.\d+\.json$/.test(name))) {
      throw new InputError(
        `${dir} was graded by another judge (${changed}). Move ${judgePath(dir, '')} away to grade it again.`,
      );
    }
    const kept = changed ? undefined : earlier;
    writeJson(judgePath(dir), brought ?? kept ?? (await calibrate(FIXTURES, FIXTURES_SOURCE, choice, judge)));
    const left = due.filter(({ result }) => !judgementOf(dir, result));
    await inParallel(left, 'grading explanations', choice, async (attempt) => {
      const { result } = attempt;
      const judgement: Judgement = {
        format_version: FORMAT_VERSION,
        answer_sha256: answerDigest(result),
        ...(await grade(exhibitOf(marked, attempt), choice)),
      };
      writeJson(judgePath(dir, `${result.case_id}.${result.repeat}.json`), judgement);
    });
  } finally {
    unlock();
  }
}

function asAsked({ temperature_asked, reasoning_effort, ...judge }: Judge) {
  return { ...judge, temperature: temperature_asked ?? judge.temperature, reasoning_effort: reasoning_effort ?? null };
}

function differenceOf(earlier: Judge, present: Judge): string | undefined {
  const [was, now] = [asAsked(earlier), asAsked(present)];
  const field = (Object.keys(now) as (keyof typeof now)[]).find((name) => was[name] !== now[name]);
  return field && `${field} was ${JSON.stringify(was[field])} and is now ${JSON.stringify(now[field])}`;
}

function exhibitOf({ testbed }: MarkedRun, attempt: MarkedAttempt): Exhibit {
  const { case_id, cause_id, mapping, explanation = '' } = attempt.result;
  const [evidence, record] = [testbed.evidence(case_id), new HiddenTestbed(testbed).record(case_id)];
  const citations = citationsOf(attempt).map((citation) => ({
    ...citation,
    found_in_evidence: checkCitation(citation, evidence).exists,
  }));
  // A report in prose ends with its conclusion.
  return {
    reference: referenceOf(cause_id ?? '', evidence, record),
    submission: { explanation: mapping ? explanation.slice(-MAX_EXPLANATION_CHARS) : explanation, citations },
  };
}
