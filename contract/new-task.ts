import { PLATFORM_FILES } from './evidence.js';
import type { MetricNotes } from './fields.js';
import { describeFields } from './fields.js';
import { FORMAT_VERSION } from './format.js';
import { readJson } from './json-files.js';
import { METRIC_KEYS } from './metrics.js';
import { packagePath } from './package.js';
import { ALL_METRICS } from './platform-metrics.js';
import { PLATFORM_PROMPTS, PROMPTS } from './prompts.js';
import { type Task, taskSchema } from './task.js';

let text: Pick<Task, 'answer_schema' | 'fields'> | undefined;

/** It is in every case's digest, so it is stored, where no reworded schema and no other version of zod can change it. */
function releasedText(): NonNullable<typeof text> {
  text ??= readJson(
    packagePath('catalogs', 'tasks', 'classic.json'),
    taskSchema.pick({ answer_schema: true, fields: true }),
  );
  return text;
}

let platformFields: Task['fields'] | undefined;

/** The meanings of a platform case's fields, which are more. */
function fieldsOnPlatform(): Task['fields'] {
  const { files } = describeFields(ALL_METRICS);
  const meaningsIn = (file: string) => Object.entries(files[file] ?? {}).map(([name, { meaning }]) => [name, meaning]);
  return Object.fromEntries(
    PLATFORM_FILES.filter((file) => file !== 'task.json').map((file) => [file, Object.fromEntries(meaningsIn(file))]),
  );
}

const meaningsOf = (metrics: MetricNotes) => Object.entries(metrics).map(([name, { meaning }]) => [name, meaning]);

/**
 * Completes a task with what every case says alike: the prompt, the answer's schema and the fields' meanings.
 * A collected case gives its source's metrics.
 */
export function newTask(
  particulars: Omit<Task, 'format_version' | 'prompt' | 'answer_schema' | 'fields'>,
  metrics?: MetricNotes,
): Task {
  const { answer_schema, fields } = releasedText();
  if (particulars.alert) {
    platformFields ??= fieldsOnPlatform();
    return {
      format_version: FORMAT_VERSION,
      prompt: PLATFORM_PROMPTS.task,
      ...particulars,
      answer_schema,
      fields: platformFields,
    };
  }
  const columns =
    metrics &&
    Object.fromEntries([
      ...Object.entries(fields['metrics.csv'] ?? {}).filter(([name]) => Object.hasOwn(METRIC_KEYS, name)),
      ...meaningsOf(metrics),
    ]);
  return {
    format_version: FORMAT_VERSION,
    prompt: PROMPTS.task,
    ...particulars,
    answer_schema,
    fields: columns ? { ...fields, 'metrics.csv': columns } : fields,
  };
}

/** Adds the meanings of the columns that a catalog's own subsystems give. */
export function withColumns(task: Task, metrics: MetricNotes): Task {
  const columns = { ...task.fields['metrics.csv'], ...Object.fromEntries(meaningsOf(metrics)) };
  return { ...task, fields: { ...task.fields, 'metrics.csv': columns } };
}
