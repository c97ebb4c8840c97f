import { basename, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import { readJson } from '../../contract/json-files.js';
import { NS_PER_S } from '../../contract/nanoseconds.js';
import { causeId } from '../../contract/task.js';
import { USERS } from '../../contract/telemetry.js';
import type { Reader } from '../files/input-file.js';
import { pathsIn } from '../files/streams.js';
import { TimeReader } from '../files/times.js';
import { readNezhaLogs, readNezhaMetrics, readNezhaTraces, serviceOfPod } from '../readers/nezha.js';
import type { CaseFacts, Recording, SourceFormat } from '../source.js';
import { everyPair, faultNotes, undescribedFault, unknownFaultWarning } from './known-faults.js';

const MINUTE_NS = 60n * NS_PER_S;
const FAULT_NS = 3n * MINUTE_NS;

const SOURCE = {
  name: 'Nezha',
  credit: 'Recorded and labelled by Yu et al., FSE 2023: IntelligentDDS/Nezha.',
  licence: 'MIT',
  labels: 'The pod into which the authors injected a fault, and the kind of fault.',
  reported_at_is_onset: true,
  notes: [
    'Logs and traces exist only around a fault, so where they begin hints at its onset. Spans have no status.',
    'A window begins a minute after the fault before it ended, so some cases have a baseline of only a minute.',
    'It has no change log. The call graph comes from all the traces of the day.',
  ],
};

const FAULTS = faultNotes({
  'cpu-contention': ['compute', "Another process competes for the service's CPU."],
  'cpu-consumed': ['compute', "The service's own code uses far more CPU."],
  'network-delay': ['network', "The service's packets are delayed."],
  return: ['release', 'Code in the service returns an error or a wrong result.'],
  exception: ['release', 'Code in the service throws an exception.'],
});

const utcTime = z.string().transform((text, context) => {
  try {
    return new TimeReader({ zone: 'UTC' }).read(text);
  } catch (error) {
    context.addIssue({ code: 'custom', message: (error as Error).message });
    return z.NEVER;
  }
});
const faultListSchema = z.record(
  z.string(),
  z.array(z.object({ inject_time: utcTime, inject_pod: z.string(), inject_type: z.string() })),
);

function readDay(root: string, listPath: string, dir: string): Recording {
  const injections = Object.values(readJson(listPath, faultListSchema))
    .flat()
    .map((row) => ({
      atNs: row.inject_time,
      service: serviceOfPod(row.inject_pod),
      fault: row.inject_type.replaceAll('_', '-'),
    }))
    .sort((a, b) => Number(a.atNs - b.atNs));
  const filesIn = (folder: string, name: RegExp, read: Reader) =>
    pathsIn(folder).flatMap((path) => (name.test(basename(path)) ? [{ path, read }] : []));
  const metrics = filesIn(join(dir, 'metric'), /(?:_metric|^front_service)\.csv$/, readNezhaMetrics);
  const around = [dir, join(root, 'construct_data', basename(dir))].flatMap((folder) => [
    ...filesIn(join(folder, 'log'), /\.csv$/, readNezhaLogs),
    ...filesIn(join(folder, 'trace'), /\.csv$/, readNezhaTraces),
  ]);
  const unknown = new Set(
    injections.map(({ fault }) => fault).filter((id) => !FAULTS.some((known) => known.id === id)),
  );
  const faults = [...FAULTS, ...[...unknown].map((id) => undescribedFault(id))];
  const pods = metrics.map(({ path }) => /^(.+)_metric\.csv$/.exec(basename(path))?.[1]);
  const services = [
    ...pods.flatMap((pod) => (pod ? [serviceOfPod(pod)] : [])),
    ...injections.map(({ service }) => service),
  ];
  const system = services.some((name) => name.startsWith('ts-')) ? 'train-ticket' : 'online-boutique';
  const cases = injections.map(({ atNs, service, fault }, i): CaseFacts => {
    // A row of metrics covers the minute before it, so the fault before this one shows for a minute longer.
    const clearNs = (injections[i - 1]?.atNs ?? 0n) + FAULT_NS + MINUTE_NS;
    const [earliestNs, latestNs] = [atNs - 10n * MINUTE_NS, atNs - MINUTE_NS];
    return {
      name: `${basename(dir)}/${new Date(Number(atNs / NS_PER_S) * 1000).toISOString().slice(11, 19)}`,
      system,
      reportedAtNs: atNs,
      window: {
        startNs: clearNs < earliestNs ? earliestNs : clearNs > latestNs ? latestNs : clearNs,
        endNs: atNs + FAULT_NS,
      },
      causeId: causeId(service, fault),
      category: faults.find(({ id }) => id === fault)?.category ?? 'other',
      family: `${system}/${causeId(service, fault)}`,
      allowedCauses: () => everyPair(services, faults),
      faults,
      notes: [`Under "${USERS}" are the metrics of the whole system, measured at its front.`],
      established: { by: 'Yu et al.', how: 'They injected the fault.' },
    };
  });
  const components = services.map((name) => ({ name, kind: 'service' as const }));
  const warnings = [...unknown].map((id) => unknownFaultWarning(id, FAULTS));
  return {
    cases,
    files: [...metrics, ...around],
    topology: { components },
    source: SOURCE,
    isLabelledByTime: true,
    warnings,
  };
}

export const nezha: SourceFormat = async (path) => {
  const days = pathsIn(join(path, 'rca_data')).flatMap((dir) =>
    pathsIn(dir).flatMap((file) => (file.endsWith('fault_list.json') ? [readDay(path, file, dir)] : [])),
  );
  if (days.length === 0) {
    throw new InputError(
      `${path}: there is no rca_data/<day>/<day>-fault_list.json in it. Give the folder that holds rca_data.`,
    );
  }
  return days;
};
