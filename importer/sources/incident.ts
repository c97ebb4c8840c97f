import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { InputError, unknownName } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';
import { type Incident, incidentSchema } from '../../contract/incident.js';
import { isoOfNs } from '../../contract/nanoseconds.js';
import { NO_FAULT } from '../../contract/task.js';
import { type KeyPath, YamlFile } from '../../contract/yaml-file.js';
import { isEncoding, pathsIn, unknownEncoding } from '../files/streams.js';
import { TimeReader, type TimeSettings } from '../files/times.js';
import { isTimeZone, unknownZone } from '../files/zones.js';
import { telemetryReader } from '../readers/telemetry-file.js';
import { queryInput } from '../servers/queries.js';
import type { CaseFacts, Recording, SourceFormat, SourceOptions } from '../source.js';
import { undescribedFault } from './known-faults.js';

const YAML = /\.ya?ml$/i;

function checkCauses(file: YamlFile, { cause, accepted = [], allowed_causes }: Incident): void {
  const named: [KeyPath, string][] = [
    [['cause'], cause],
    ...accepted.map((id, i): [KeyPath, string] => [['accepted', i], id]),
  ];
  for (const [at, id] of named) {
    if (!allowed_causes.includes(id))
      throw file.error(at, `it is not among allowed_causes: ${unknownName('cause', id, allowed_causes)}`);
  }
}

/** The faults that the allowed causes name: what follows the last slash, unless the whole is a stated component. */
function faultsOf({ allowed_causes, faults, topology }: Incident): CaseFacts['faults'] {
  const components = topology?.components?.map(({ name }) => name) ?? [];
  const ids = allowed_causes.flatMap((id) => (components.includes(id) ? [] : (/^.+\/([^/]+)$/.exec(id)?.[1] ?? [])));
  // Every fault gets one category, since the true one's alone would stand out.
  return [...new Set(ids)].map((id) => {
    const note = undescribedFault(id, 'incident');
    return { ...note, description: (Object.hasOwn(faults, id) && faults[id]) || note.description };
  });
}

function filesOf(
  file: YamlFile,
  incident: Incident,
  settings: TimeSettings,
  options: SourceOptions,
): Recording['files'] {
  const seen = new Set([resolve(file.path)]);
  const pathOf = (entry: Incident['files'][number]) => {
    const given = entry.path.replaceAll('\\', '/');
    return isAbsolute(given) ? given : join(dirname(file.path), given);
  };
  const listed = new Set(incident.files.map((entry) => resolve(pathOf(entry))));
  return incident.files.flatMap((entry, i) => {
    if (entry.time_zone && !isTimeZone(entry.time_zone))
      throw file.error(['files', i, 'time_zone'], unknownZone(entry.time_zone));
    const { encoding = incident.encoding } = entry;
    if (encoding && !isEncoding(encoding))
      throw file.error(entry.encoding ? ['files', i, 'encoding'] : ['encoding'], unknownEncoding(encoding));
    const path = pathOf(entry);
    if (!existsSync(path)) throw file.error(['files', i], `there is no file or folder ${path}`);
    for (const folder of pathsIn(path).filter((inner) => isFolder(inner) && !listed.has(resolve(inner))))
      options.onNotice?.(`${folder} is not read, being a folder within a folder. To read it, list it under "files".`);
    const paths = isFolder(path) ? pathsIn(path).filter((inner) => !isFolder(inner) && !YAML.test(inner)) : [path];
    return paths.map((path) => {
      if (seen.has(resolve(path))) throw file.error(['files', i], `${path} is listed twice.`);
      seen.add(resolve(path));
      return {
        path,
        read: telemetryReader(entry, settings, options.onNotice),
        encoding,
        allowsUnread: entry.allow_unread,
      };
    });
  });
}

/** A description under a misspelt id reaches no agent, and a cause that alone has none stands out. */
function faultWarnings(path: string, incident: Incident): string[] {
  const ids = faultsOf(incident).map(({ id }) => id);
  const described = Object.keys(incident.faults);
  const strays = described.filter((id) => !ids.includes(id));
  const own = ids.find((id) => incident.cause.endsWith(`/${id}`));
  return [
    ...strays.map((id) => `${path}: "faults" describes what no allowed cause names: ${unknownName('fault', id, ids)}`),
    ...(own && described.length > 0 && !described.includes(own)
      ? [`${path}: the cause's fault is not among those under "faults": ${unknownName('fault', own, described)}`]
      : []),
  ];
}

function readIncident(path: string, options: SourceOptions): Recording {
  const file = new YamlFile(path);
  const incident = file.parse(incidentSchema);
  const { system, cause, time_zone = options.timeZone } = incident;
  if (time_zone && !isTimeZone(time_zone)) throw file.error(['time_zone'], unknownZone(time_zone));
  const settings = { zone: time_zone, dateOrder: incident.date_order };
  const timeAt = (at: KeyPath, value: unknown) => {
    try {
      return new TimeReader(settings).read(value);
    } catch (error) {
      throw file.error(at, `${at.join('.')}: ${(error as Error).message}`);
    }
  };
  const window = {
    startNs: timeAt(['window', 'start'], incident.window.start),
    endNs: timeAt(['window', 'end'], incident.window.end),
  };
  if (window.endNs <= window.startNs) throw file.error(['window', 'end'], 'the window must end after it starts.');
  const reportedAtNs =
    incident.reported_at === undefined ? window.endNs : timeAt(['reported_at'], incident.reported_at);
  if (reportedAtNs < window.startNs || reportedAtNs > window.endNs) {
    throw file.error(['reported_at'], `reported_at (${isoOfNs(reportedAtNs)}) must lie within the window.`);
  }
  checkCauses(file, incident);
  if (incident.files.length + incident.queries.length === 0)
    throw file.error(['files'], 'files: is missing. List some, or give "queries".');
  const changes = incident.changes.map((change, i) => {
    const timeNs = timeAt(['changes', i, 'time'], change.time);
    if (timeNs > window.endNs)
      throw file.error(['changes', i], 'this change is after the window, and could give the cause away. Remove it.');
    return { timeNs, change: { ...change, time: isoOfNs(timeNs) } };
  });
  const facts: CaseFacts = {
    name: incident.name ?? `${basename(dirname(resolve(path)))}/${basename(path).replace(YAML, '')}`,
    system,
    reportedAtNs,
    window,
    causeId: cause,
    accepted: incident.accepted,
    category: incident.category ?? (cause === NO_FAULT ? NO_FAULT : 'incident'),
    family: incident.family ?? `${system}/${cause}`,
    partition: incident.partition,
    allowedCauses: () => incident.allowed_causes,
    faults: faultsOf(incident),
    objectives: incident.objectives,
    changes: changes.sort((a, b) => Number(a.timeNs - b.timeNs)).map(({ change }) => change),
    established: incident.established,
  };
  return {
    cases: [facts],
    files: [
      ...filesOf(file, incident, { ...settings, near: window.startNs }, options),
      ...incident.queries.map((query, i) => queryInput(file, query, i, window, options)),
    ],
    warnings: faultWarnings(path, incident),
    topology: incident.topology,
    topologyIsWhole: incident.topology?.calls !== undefined,
    source: {
      name: `Incidents of ${system}`,
      credit: incident.credit,
      licence: incident.licence,
      labels: 'Given by the team. Who established each cause, and how, is kept in the hidden half.',
      reported_at_is_onset: incident.reported_at_is_onset,
      notes: [],
    },
  };
}

/** One incident file, or a folder with such files in it or in its folders. */
export const incident: SourceFormat = async (path, options) => {
  const paths = isFolder(path)
    ? pathsIn(path)
        .flatMap((inner) => [inner, ...pathsIn(inner)])
        .filter((file) => YAML.test(file))
    : [path];
  if (paths.length === 0)
    throw new InputError(`${path}: there is no .yaml file in this folder. See docs/incidents.md.`);
  return paths.map((file) => readIncident(file, options));
};
