// Makes the pages of docs/ that follow from the catalog and the schemas.
import { z } from 'zod';
import { listFaults } from '../dist/api/faults.js';
import { ACTIONS } from '../dist/contract/live/actions.js';
import { SETTABLE } from '../dist/contract/live/settable.js';
import { ALL_METRICS } from '../dist/contract/platform-metrics.js';
import { conditionSchema } from '../dist/contract/signature.js';
import { stackSchema } from '../dist/contract/stack.js';
import { FILTERS, SIZES, VARIABLES } from '../dist/contract/stack-templates.js';
import { loadMechanism, mechanismNames } from '../dist/faults/load-mechanisms.js';
import { editorSchemas } from '../dist/generator/authoring/editor-schemas.js';
import { EVENTS, picksWording } from '../dist/simulator/events.js';
import { settingsSchema } from '../dist/simulator/settings.js';

const MADE = '<!-- Made by "npm run docs". Edit the catalog or the schemas instead. -->';
const code = (text) => `\`${text}\``;
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const choicesOf = (node) => (node.anyOf ?? node.oneOf)?.flatMap(choicesOf) ?? [node];

/** A row for each described key. A key with the same name and meaning as an earlier one is not repeated. */
function keyRows(node, path = '', seen = new Set()) {
  return choicesOf(node).flatMap(({ properties = {}, items, additionalProperties }) => [
    ...Object.entries(properties).flatMap(([key, child]) => {
      const values = choicesOf(child).flatMap((choice) => choice.enum ?? choice.items?.enum ?? []);
      const meaning = `${child.description}${values.length > 0 && values.length < 12 ? ` One of: ${values.map(code).join(', ')}.` : ''}`;
      if (!child.description || seen.has(key + meaning)) return [];
      seen.add(key + meaning);
      const given = JSON.stringify(child.default);
      const parts = Object.keys(choicesOf(child)[0].properties ?? {});
      const inner = keyRows(child, `${path}${key}.`, seen);
      const shape = inner.length === 0 && parts.length > 0 ? ` Keys: ${parts.map(code).join(', ')}.` : '';
      return [
        [code(path + key), given && !['{}', '[]', '""', 'null'].includes(given) ? code(given) : '', meaning + shape],
        ...inner,
      ];
    }),
    ...(items?.constructor === Object ? keyRows(items, path.replace(/\.$/, '[].'), seen) : []),
    ...(additionalProperties?.constructor === Object ? keyRows(additionalProperties, `${path}*.`, seen) : []),
  ]);
}

const keyTable = (schema, seen) => table(['Key', 'Default', 'Meaning'], keyRows(schema, '', seen));

async function catalogPage() {
  const faults = await listFaults();
  const enforcers = { engine: 'kernel and engine', service: "the service's own code" };
  const sections = [...new Set(faults.map(({ category }) => category))].sort().flatMap((name) => [
    `## ${name}`,
    table(
      ['Fault', 'What it is', 'To blame', 'Targets', 'Onsets', 'In containers'],
      faults
        .filter(({ category }) => category === name)
        .map((fault) => [
          code(fault.id),
          fault.description,
          fault.blame,
          fault.kinds.join(', '),
          fault.onsets.join(', '),
          fault.needs_platform ? 'needs a platform' : enforcers[fault.enforced_by],
        ]),
    ),
  ]);
  const mechanisms = [];
  for (const name of mechanismNames({ mechanisms: {} }).sort()) {
    const { params } = await loadMechanism({ mechanisms: {} }, name);
    const users = faults.filter(({ mechanism }) => mechanism === name).map(({ id }) => code(id));
    mechanisms.push([code(name), Object.keys(params).map(code).join(', '), users.join(', ')]);
  }
  return [
    '# The fault catalog',
    `There are ${faults.length} faults. Those marked "needs a platform" run [only there](platform.md), and the rest on both runtimes. Agents are shown the second and third columns. Preconditions and signatures are in [the YAML files](../catalogs/faults). To add one, see [Extending the catalog](extending.md).`,
    ...sections,
    '## Mechanisms',
    '`times_slack` is a multiple of the delay that would just break an objective, and `times_budget` of the share of failures that would.',
    table(['Mechanism', 'Parameters', 'Used by'], mechanisms),
  ];
}

function eventRow([name, { description, shape }]) {
  const params = Object.entries(shape)
    .filter(([, param]) => !picksWording(param))
    .map(([key, { options }]) => code(key) + (options ? ` (${options.join(', ')})` : ''));
  return [code(name), description, params.join(', ')];
}

const named = (what, meaning, all) =>
  table(
    [what, meaning],
    Object.entries(all).map(([name, text]) => [code(name), text]),
  );

function referencePage() {
  const { system, fault, spec } = editorSchemas();
  const seen = new Set();
  const conditions = keyTable(z.toJSONSchema(conditionSchema, { io: 'input' }), seen);
  return [
    '# Reference: specs, systems, faults and settings',
    'An unknown key is an error. `faultbed init` writes the same as JSON Schemas, for editors.',
    '## Spec',
    keyTable(spec),
    '## System',
    'A call may be written as a bare `component.operation`.',
    keyTable(system),
    '## Fault',
    keyTable(fault, seen),
    '## Condition',
    'A condition has one of `metric`, `event`, `log`, `calls` and `change`, and every test that it gives must hold.',
    conditions,
    '## Settings',
    'What a mechanism can set on an instance. An `operation`, `peer` or `from` of null means all. [Layers on one setting combine](extending.md#layers).',
    keyTable(z.toJSONSchema(settingsSchema, { io: 'input' })),
    '## Events',
    'What an instance records, and an `event` condition counts. [The stacks](../catalogs/stacks) have their words.',
    table(['Event', 'Meaning', 'Parameters'], Object.entries(EVENTS).map(eventRow)),
    '## Actions',
    'What an agent can do in [a live incident](live.md), and a remedy can.',
    table(
      ['Action', 'Target', 'Value', 'What it does'],
      Object.entries(ACTIONS).map(([name, { on, value, does }]) => [
        code(name),
        on.join(', '),
        value ? `${value.means}, ${value.range.join(' to ')}` : '',
        `${does}.`,
      ]),
    ),
    "`set` takes these keys, and any in the diffs of its target's changes.",
    table(
      ['Key', 'Target', 'Values', 'Setting it'],
      Object.entries(SETTABLE).map(([key, { on, values, range, cost = '' }]) => [
        code(key),
        on.join(', '),
        range?.join(' to ') ?? values.map(code).join(', '),
        cost,
      ]),
    ),
    '## Stack',
    '[A stack](telemetry.md#your-own-stack) is how one kind of software speaks.',
    keyTable(z.toJSONSchema(stackSchema, { io: 'input' })),
    named('Placeholder', 'Stands for', VARIABLES),
    named('Filter', 'Gives', FILTERS),
    named('Size', 'Is', SIZES),
    '## Metrics',
    table(
      ['Column', 'Unit', 'Meaning'],
      Object.entries(ALL_METRICS).map(([name, { unit, meaning, on }]) => [
        code(name),
        unit,
        on ? `On a platform only. ${meaning}` : meaning,
      ]),
    ),
  ];
}

/** The text of each page, by its file name. */
export async function referencePages() {
  const page = (blocks) => `${[MADE, ...blocks].join('\n\n')}\n`;
  return { 'catalog.md': page(await catalogPage()), 'reference.md': page(referencePage()) };
}
