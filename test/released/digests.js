// The digests that hold generated testbeds to the first release. They are taken from the stored files alone, with
// none of the product's code, so the same functions serve that release and today's.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const FIRST_RELEASE = 'db87338';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The options of `generate` for each locked testbed. */
export const LOCKED = {
  smoke: { spec: 'smoke', seed: 'golden' },
  demo: { spec: 'demo', seed: 'golden' },
  standard: { spec: 'standard', cases: 9, seed: 'golden' },
  named: { spec: here('specs/named.yaml'), seed: 'golden' },
  generated: { spec: here('specs/generated.yaml'), seed: 'golden' },
  'own-catalog': { spec: here('specs/own-catalog.yaml'), catalog: here('catalog'), seed: 'golden' },
  escalating: {
    spec: here('specs/own-catalog.yaml'),
    catalog: here('escalating'),
    faults: ['slow-disk'],
    cases: 2,
    seed: 'golden',
  },
};

export const goldenPath = (name) => here(`golden/${name}.jsonl`);

const PUBLIC = ['task.json', 'topology.json', 'changes.jsonl', 'metrics.csv.gz', 'logs.jsonl.gz', 'traces.jsonl.gz'];
const PIECES = 16;
const PIECE_DIGITS = 4;

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const textOf = (path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
export const readRows = (path) => textOf(path).trimEnd().split('\n').map(JSON.parse);
export const recordOf = (dir, caseId) => JSON.parse(textOf(join(dir, 'hidden', 'cases', caseId, 'record.json')));

/** A case's locked texts, by name. The wording of the checks' findings is not among them. */
function textsOf(dir, label) {
  const hidden = join(dir, 'hidden', 'cases', label.case_id);
  const { onset, injection, changed } = recordOf(dir, label.case_id);
  const rejected = JSON.parse(textOf(join(hidden, 'draw.json'))).rejections.length;
  return {
    label: JSON.stringify({ ...label, rejected }, null, 1),
    ...Object.fromEntries(PUBLIC.map((file) => [file, textOf(join(dir, 'public', 'cases', label.case_id, file))])),
    'control-metrics.csv.gz': textOf(join(hidden, 'control-metrics.csv.gz')),
    'record.json': JSON.stringify({ onset, injection, changed }, null, 1),
  };
}

function piecesOf(lines, length) {
  const pieces = [];
  for (let from = 0; from < lines.length; from += length)
    pieces.push(sha256(lines.slice(from, from + length).join('\n')).slice(0, PIECE_DIGITS));
  return pieces;
}

/** The whole text's digest decides. Those of its pieces only say where to look. */
function digestOf(text) {
  const lines = text.split('\n');
  const length = Math.ceil(lines.length / PIECES);
  return [sha256(text).slice(0, 16), length, piecesOf(lines, length).join('')];
}

const labelsOf = (dir) => readRows(join(dir, 'hidden', 'labels.jsonl'));
const contractOf = (dir) => textOf(join(dir, 'public', 'benchmark.json'));

/** The rows of a golden file: the testbed's own, then one for each case. */
export function goldenRows(dir, fingerprint) {
  return [
    { made_by: FIRST_RELEASE, fingerprint, contract: digestOf(contractOf(dir)) },
    ...labelsOf(dir).map((label) => ({
      case_id: label.case_id,
      cause_id: label.cause_id,
      files: Object.fromEntries(Object.entries(textsOf(dir, label)).map(([name, text]) => [name, digestOf(text)])),
    })),
  ];
}

function differenceIn(name, text, [whole, length, pieces]) {
  if (sha256(text).startsWith(whole)) return [];
  const lines = text.split('\n');
  const found = piecesOf(lines, length);
  const place = found.findIndex((piece, i) => !pieces.startsWith(piece, i * PIECE_DIGITS));
  if (place < 0) return [`${name} ends early, after line ${lines.length}`];
  const from = place * length;
  return [
    `${name} first differs in lines ${from + 1} to ${from + length}, which now begin: ${lines[from].slice(0, 160)}`,
  ];
}

/** Where a testbed first departs from its golden rows, in sentences; none if it does not. */
export function differences(dir, [{ contract }, ...cases]) {
  const labels = new Map(labelsOf(dir).map((label) => [label.case_id, label]));
  const broken = cases.flatMap(({ case_id, cause_id, files }) => {
    if (!labels.has(case_id)) return [`case ${case_id} (${cause_id}) is no longer made`];
    const texts = textsOf(dir, labels.get(case_id));
    const found = Object.entries(files).flatMap(([name, digest]) => differenceIn(name, texts[name], digest));
    return found.length > 0 ? [`case ${case_id} (${cause_id}):\n  ${found.join('\n  ')}`] : [];
  });
  return [
    ...differenceIn('benchmark.json', contractOf(dir), contract),
    ...(labels.size === cases.length ? [] : [`there are ${labels.size} cases, not ${cases.length}`]),
    ...(broken.length > 0 ? [`${broken.length} of ${cases.length} cases differ. The first is ${broken[0]}`] : []),
  ];
}
