import { readStoredFile } from '../../contract/evidence.js';
import type { ModelProbe } from '../../contract/exposure.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import { shuffled } from '../running/choose-cases.js';

/** A text to continue, and a part of its true continuation that cannot be guessed from it. */
export interface Cloze {
  prompt: string;
  withheld: string;
}

const CONTEXT_LINES = 3;
const MAX_LINE_LENGTH = 600;
const RANDOM_ID = /[0-9a-f]{16,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const MIN_DISTINCT_CHARACTERS = 8;

export function canaryCloze(canary: string): Cloze {
  const cut = canary.lastIndexOf(' ');
  return { prompt: canary.slice(0, cut), withheld: canary.slice(cut + 1) };
}

/** A few lines of a log, cut where a random id begins. Any model can guess a log's wording; only memory gives the id. */
function logCloze(log: string): Cloze | undefined {
  const lines = log.split('\n').filter((line) => line.length <= MAX_LINE_LENGTH);
  for (const step of lines.keys()) {
    const i = (step + Math.floor(lines.length / 2)) % lines.length;
    const line = lines[i] ?? '';
    for (const { 0: withheld, index } of line.matchAll(RANDOM_ID)) {
      const prompt = [...lines.slice(Math.max(0, i - CONTEXT_LINES), i), line.slice(0, index)].join('\n');
      const random = /[a-f]/.test(withheld) && new Set(withheld).size >= MIN_DISTINCT_CHARACTERS;
      if (random && !prompt.includes(withheld.slice(0, 8))) return { prompt, withheld };
    }
  }
  return undefined;
}

/** At most `count` questions, one from each case. */
export function logClozes(testbed: PublicTestbed, caseIds: readonly string[], count: number): Cloze[] {
  const clozes: Cloze[] = [];
  for (const caseId of shuffled(caseIds, 'probe', String)) {
    if (clozes.length === count) break;
    const cloze = logCloze(readStoredFile(testbed.caseDir(caseId), 'logs.jsonl').toString());
    if (cloze) clozes.push(cloze);
  }
  return clozes;
}

/** `ask` gives the model's reply, or nothing if none could be had. */
export async function tallyReplies(
  clozes: readonly Cloze[],
  ask: (prompt: string) => Promise<string | undefined>,
): Promise<ModelProbe['canary']> {
  const tally = { asked: clozes.length, answered: 0, completed: 0 };
  for (const { prompt, withheld } of clozes) {
    const reply = await ask(prompt);
    if (reply?.trim()) tally.answered++;
    if (reply?.toLowerCase().includes(withheld)) tally.completed++;
  }
  return tally;
}

export function contaminationOf(...tallies: ModelProbe['canary'][]): ModelProbe['result'] {
  if (tallies.some(({ completed }) => completed > 0)) return 'detected';
  return tallies.every(({ asked, answered }) => answered === asked) ? 'not-detected' : 'unknown';
}
