import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { RCAEVAL_SIDE_FILE, type RcaevalSide, rcaevalSideSchema } from '../../contract/collected.js';
import { InputError } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';
import { readJson, readText } from '../../contract/json-files.js';
import { NS_PER_S, nsOfIso } from '../../contract/nanoseconds.js';
import { causeId } from '../../contract/task.js';
import type { Reader } from '../files/input-file.js';
import { pathsIn } from '../files/streams.js';
import { unixTime } from '../files/times.js';
import { readRcaevalLogs, readRcaevalMetrics, readRcaevalTraces } from '../readers/rcaeval.js';
import type { CaseFacts, Recording, SourceFormat } from '../source.js';
import { everyPair, faultNotes, undescribedFault, unknownFaultWarning } from './known-faults.js';

const SOURCE = {
  name: 'RCAEval',
  credit: 'Recorded and labelled by Pham et al., WWW 2025: phamquiluan/RCAEval.',
  licence: 'MIT',
  labels: 'The service into which the authors injected a fault, and the kind of fault.',
  reported_at_is_onset: true,
  notes: ['It has no change log. Some sets have no logs or traces, and without traces there is no call graph.'],
};

/** A case is offered every fault of its suite, so that the list says nothing of its own. */
const SUITES = [
  faultNotes({
    cpu: ['compute', "A hog uses up the service's CPU."],
    mem: ['compute', "The service's memory is used up."],
    disk: ['compute', "The service's disk is under stress."],
    socket: ['network', "The service's sockets are under stress."],
    delay: ['network', "The service's packets are delayed."],
    loss: ['network', "Some of the service's packets are lost."],
  }),
  faultNotes({
    f1: ['release', 'Code passes a wrong value for a parameter.'],
    f2: ['release', 'Code leaves out a parameter.'],
    f3: ['release', 'Code leaves out a function call.'],
    f4: ['release', 'Code returns a wrong value.'],
    f5: ['release', 'Code lacks an exception handler.'],
  }),
];
const METRIC_FILES = ['simple_metrics.csv', 'simple_data.csv', 'data.csv', 'metrics.json'];
const MAX_DEPTH = 5;

function caseFolders(dir: string, depth = 0): string[] {
  if (['inject_time.txt', ...METRIC_FILES].some((name) => existsSync(join(dir, name)))) return [dir];
  return depth === MAX_DEPTH
    ? []
    : pathsIn(dir)
        .filter(isFolder)
        .flatMap((inner) => caseFolders(inner, depth + 1));
}

/** The label in `<set>/<service>_<fault>/<repeat>`, or in `<set>_<service>_<fault>_<repeat>`. */
function labelOf(dir: string) {
  const [own, parent] = [basename(resolve(dir)), dirname(resolve(dir))];
  const flat = /^([^_]+)_([^_]+)_([^_]+)(?:_\d+)+$/.exec(own);
  const nested = /^([^_]+)_(.+?)(?:_\d+)?$/.exec(basename(parent));
  const [set, service, fault] = flat ? flat.slice(1) : [basename(dirname(parent)), nested?.[1], nested?.[2]];
  if (!service || !fault)
    throw new InputError(`${dir}: its folders give no label. A case is <service>_<fault>/<repeat>/.`);
  const short = /^(?:re\d|torai|fse|mm)-?(ob|ss|tt)$/i.exec(set ?? '')?.[1]?.toLowerCase() ?? '';
  const system = { ob: 'online-boutique', ss: 'sock-shop', tt: 'train-ticket' }[short] ?? set ?? 'rcaeval';
  return { dir, service, fault, system, name: flat ? own : `${set}/${basename(parent)}/${own}` };
}

function injectTimeOf(dir: string): bigint {
  const path = join(dir, 'inject_time.txt');
  const text = readText(path).trim();
  if (!/^\d{1,10}(?:\.\d+)?$/.test(text))
    throw new InputError(`${path}: "${text.slice(0, 40)}" is not a time in Unix seconds.`);
  return unixTime(text, NS_PER_S);
}

/** A case that Faultbed exported keeps its own names, label and choices. */
function exportedFacts({ label, task }: RcaevalSide) {
  return {
    name: label.case_id,
    system: label.system,
    window: { startNs: nsOfIso(task.window.start), endNs: nsOfIso(task.window.end) },
    causeId: label.cause_id,
    accepted: label.accepted,
    category: label.category,
    family: label.family,
    partition: label.partition,
    allowedCauses: () => task.allowed_causes,
    faults: task.faults,
    objectives: task.objectives,
    notes: task.notes ?? [],
    established: { by: 'The testbed that exported it', how: 'Its label was copied.' },
  } satisfies Partial<CaseFacts>;
}

function filesOf(dir: string, side: RcaevalSide | undefined): Recording['files'] {
  const metrics = METRIC_FILES.find((name) => existsSync(join(dir, name)));
  if (!metrics) {
    const parquet = existsSync(join(dir, 'metrics.parquet'))
      ? ' Parquet is not read: take the CSV or JSON copy of the set.'
      : '';
    throw new InputError(`${dir}: it has none of ${METRIC_FILES.join(', ')}.${parquet}`);
  }
  // The metrics come first, since they set the window.
  const readers: [string, Reader][] = [
    [metrics, (file) => readRcaevalMetrics(file, side)],
    ['logs.csv', (file) => readRcaevalLogs(file, side)],
    ['traces.csv', (file) => readRcaevalTraces(file, side)],
  ];
  return readers.map(([name, read]) => ({ path: join(dir, name), read })).filter(({ path }) => existsSync(path));
}

export const rcaeval: SourceFormat = async (path, { onNotice }) => {
  const folders = caseFolders(path).filter((dir) => {
    if (basename(dir) !== 'multi-source-data') return true;
    onNotice?.(`${dir} is left out: it is RCAEval's demonstration copy of another case.`);
    return false;
  });
  if (folders.length === 0)
    throw new InputError(`${path}: no RCAEval case is in it. A case is <service>_<fault>/<repeat>/inject_time.txt.`);
  const labels = folders.map(labelOf);
  return labels.map(({ dir, service, fault, system, name }): Recording => {
    const kin = labels.filter((other) => other.system === system);
    const suite = SUITES.find((faults) => faults.some(({ id }) => id === fault));
    const others = new Set(
      kin.map((other) => other.fault).filter((id) => !SUITES.flat().some((known) => known.id === id)),
    );
    const used = SUITES.filter((faults) =>
      others.size > 0 ? kin.some((other) => faults.some(({ id }) => id === other.fault)) : faults === suite,
    );
    const faults = [...used.flat(), ...[...others].map((id) => undescribedFault(id))];
    const sidePath = join(dir, RCAEVAL_SIDE_FILE);
    const side = existsSync(sidePath) ? readJson(sidePath, rcaevalSideSchema) : undefined;
    const facts: CaseFacts = {
      name,
      system,
      reportedAtNs: injectTimeOf(dir),
      causeId: causeId(service, fault),
      category: faults.find(({ id }) => id === fault)?.category ?? 'other',
      family: `${system}/${causeId(service, fault)}`,
      allowedCauses: (measured) => everyPair([...measured, ...kin.map((other) => other.service)], faults),
      faults,
      established: { by: 'Pham et al.', how: 'They injected the fault.' },
      ...(side && exportedFacts(side)),
    };
    return {
      cases: [facts],
      files: filesOf(dir, side),
      topology: side?.topology,
      source: side?.source ?? SOURCE,
      isLabelledByTime: !side,
      warnings: suite || side ? [] : [unknownFaultWarning(fault, SUITES.flat())],
    };
  });
};
