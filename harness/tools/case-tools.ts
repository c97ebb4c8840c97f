import { z } from 'zod';
import { groupBy } from '../../contract/group-by.js';
import { splitCause, type Task } from '../../contract/task.js';
import type { Topology } from '../../contract/telemetry.js';
import { checkComponent, inScope, scope } from './filters.js';
import { defineTool, fieldsText, offset } from './tool.js';

const NAMES_PER_LINE = 10;

function inLines(names: readonly string[], line: (names: string) => string): string[] {
  return Array.from({ length: Math.ceil(names.length / NAMES_PER_LINE) }, (_, i) =>
    line(names.slice(i * NAMES_PER_LINE, (i + 1) * NAMES_PER_LINE).join(', ')),
  );
}

/** A large system allows thousands of causes, so components that allow the same faults share a line. */
function allowedLines({ allowed_causes, faults }: Task): string[] {
  const causes = allowed_causes.map((id) => ({ id, ...splitCause(id, faults) }));
  const whole = causes.filter(({ fault }) => fault === null).map(({ id }) => id);
  const byComponent = groupBy(
    causes.filter(({ fault }) => fault !== null),
    ({ component }) => component ?? '',
  );
  const alike = groupBy(byComponent, ([, its]) => its.map(({ fault }) => fault).join(', '));
  return [
    ...inLines(whole, (ids) => `Allowed causes, as they stand: ${ids}`),
    ...(alike.size > 0 ? ['Allowed causes of the form <component>/<fault> (components: their faults):'] : []),
    ...[...alike].flatMap(([theirFaults, members]) =>
      inLines(
        members.map(([component]) => component),
        (components) => `- ${components}: ${theirFaults}`,
      ),
    ),
  ];
}

export function taskLines(task: Task): string[] {
  return [
    `The evidence covers ${task.window.start} to ${task.window.end}. reported_at is ${task.reported_at}.`,
    ...(task.alert ? [`Alert at ${task.alert.time}: ${task.alert.text}`] : []),
    ...task.objectives.map(
      ({ journey, latency_ms, target }) =>
        `Objective: ${target} of ${journey} requests succeed within ${latency_ms} ms.`,
    ),
    ...(task.missing_signals?.length ? [`Not recorded: ${task.missing_signals.join(', ')}.`] : []),
    ...(task.notes ?? []).map((note) => `Note: ${note}`),
    ...(task.live?.guide ?? []),
    ...task.faults.map(({ id, description, blame }) => `Fault ${id}: ${description} Blame: ${blame}`),
    ...allowedLines(task),
  ];
}

export const describeCase = defineTool({
  name: 'describe_case',
  description: 'The task, the time window, the objectives, the allowed causes, and what each fault means.',
  input: z.strictObject({ offset }),
  read: ({ task }) => ({ heading: task.prompt, lines: taskLines(task) }),
});

/** On a platform: the nodes, and the jobs' schedules. */
function placeLines({ nodes = [], jobs = [] }: Topology, component: string | undefined): string[] {
  const concerns = (names: string[]) => component === undefined || names.includes(component);
  return [
    ...nodes
      .filter(({ name, zone, components }) => concerns([name, zone, ...components]))
      .map(({ name, zone, components }) => `${name} (node in ${zone}) usually holds ${components.join(', ')}`),
    ...jobs
      .filter(({ name, feeds }) => concerns([name, ...feeds]))
      .map(({ name, every_s, for_s, feeds }) => {
        const runs = every_s ? `for about ${for_s} s in every ${every_s} s` : 'always';
        return `${name} runs ${runs}${feeds.length > 0 ? `, and writes a file for ${feeds.join(', ')}` : ''}`;
      }),
  ];
}

export const getTopology = defineTool({
  name: 'get_topology',
  description: "The system's components and what each calls. With a component: it and its callers.",
  input: z.strictObject({ component: scope.component, offset }),
  read(evidence, { component }) {
    checkComponent(evidence, component);
    const calls = groupBy(evidence.topology.calls, ({ from }) => from);
    const lines = evidence.topology.components.flatMap(({ name, kind }) => {
      const callees = calls.get(name)?.map(({ to }) => to) ?? [];
      if (component !== undefined && name !== component && !callees.includes(component)) return [];
      return callees.length > 0 ? inLines(callees, (names) => `${name} (${kind}) -> ${names}`) : `${name} (${kind})`;
    });
    return {
      heading: 'component (kind) -> what it calls',
      lines: [...lines, ...placeLines(evidence.topology, component)],
    };
  },
});

export const listChanges = defineTool({
  name: 'list_changes',
  description: 'Deploys, setting changes and scaling, in order of time.',
  input: z.strictObject({ ...scope, offset }),
  read: (evidence, input) => ({
    heading: 'time component kind: summary',
    lines: inScope(evidence, evidence.changes, input, ({ time }) => time).map(
      ({ time, component, kind, summary, id, diff }) =>
        `${time} ${component} ${kind}: ${summary}${fieldsText({ id, diff: diff?.join('; ') })}`,
    ),
  }),
});
