// The verifier of an exported Harbor task. It is bundled, so that it reads and marks an answer as a run does.
// Usage: node verify.cjs KEY ANSWER REWARD
import { lstatSync, readFileSync, writeFileSync } from 'node:fs';
import type { Result } from '../../contract/run.js';
import { AttemptFailure } from '../agents/agent.js';
import { readAnswer } from '../agents/read-answer.js';
import { markAttempt } from '../scoring/marks.js';
import { rewardOf } from './reward.js';

const [keyPath = '', answerPath = '', rewardPath = ''] = process.argv.slice(2);
const key = JSON.parse(readFileSync(keyPath, 'utf8'));

function verdict(): Pick<Result, 'status' | 'cause_id' | 'error'> {
  try {
    // A link could lead to the key.
    const found = lstatSync(answerPath, { throwIfNoEntry: false });
    if (!found?.isFile()) throw new AttemptFailure('absent', `${answerPath} is not a file.`);
    if (found.size > key.max_output_bytes) throw new AttemptFailure('limit', `${answerPath} is too large.`);
    const { answer } = readAnswer(new TextDecoder().decode(readFileSync(answerPath)), key.allowed_causes);
    return { status: 'answered', cause_id: answer.cause_id };
  } catch (error) {
    if (!(error instanceof AttemptFailure)) throw error;
    return { status: error.status, cause_id: null, error: error.message };
  }
}

const result = { case_id: key.case_id, repeat: 0, latency_ms: null, ...verdict() };
const marked = markAttempt(result, { rightCauses: key.right_causes, faults: key.faults });
writeFileSync(rewardPath, `${rewardOf(marked, { partialCredit: key.partial_credit })}\n`);
console.log(JSON.stringify(result));
