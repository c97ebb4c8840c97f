import { unknownName } from '../contract/errors.js';
import { ALL_METRIC_NAMES } from '../contract/platform-metrics.js';
import { SHARED_ROLES, type Stack } from '../contract/stack.js';
import { FILTERS, PLACEHOLDER, SIZES, termsOf, VARIABLES } from '../contract/stack-templates.js';
import type { KeyPath, YamlFile } from '../contract/yaml-file.js';
import { EVENTS, paramsOf } from '../simulator/events.js';

/** What a wording can test, and a phrase depend on, besides its event's parameters. */
const CIRCUMSTANCES = ['kind', 'protocol', 'via'];
const OF_A_FORMAT = ['level', 'source', 'text', 'fields', 'error', 'frames', 'trace', 'key', 'value'];

const TIME_FILTERS = Object.keys(FILTERS).slice(Object.keys(FILTERS).indexOf('iso'));

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/** Refuses a stack that names what does not exist, and so would print it wrongly or never. */
export function checkStack(stack: Stack, file: YamlFile): void {
  function checkNames(value: unknown, at: KeyPath, further: string[], phrases: Stack['phrases'], trail: string[] = []) {
    const known = [...Object.keys(VARIABLES), ...further, ...Object.keys(phrases)];
    for (const [, name = '', filter] of textsIn(value).flatMap((text) => [...text.matchAll(PLACEHOLDER)])) {
      if (!known.includes(name)) throw file.error(at, unknownName('placeholder', name, known));
      if (filter && !Object.hasOwn(FILTERS, filter))
        throw file.error(at, unknownName('filter', filter, Object.keys(FILTERS)));
      if (name === 'time' ? !TIME_FILTERS.includes(filter ?? '') : TIME_FILTERS.includes(filter ?? ''))
        throw file.error(at, `{time} needs a filter for times, such as {time:iso}, and nothing else can take one.`);
      if ((filter === 's' || filter === 'us') && !name.endsWith('_ms'))
        throw file.error(at, `the filter "${filter}" is for milliseconds, which {${name}} is not.`);
      if (trail.includes(name)) throw file.error(['phrases', name], `the phrase "${name}" holds itself.`);
      if (Object.hasOwn(phrases, name))
        checkNames(phrases[name], ['phrases', name], further, phrases, [...trail, name]);
    }
  }
  // One that nothing runs is only there to be extended, and may lack what its heirs bring.
  if (stack.runs.length === 0) return;
  for (const [event, wordings] of Object.entries(stack.events)) {
    const params = paramsOf(event);
    if (!params) throw file.error(['events', event], unknownName('event', event, Object.keys(EVENTS)));
    const testable = [...Object.keys(params), ...CIRCUMSTANCES];
    for (const name of wordings.flatMap(({ when }) => Object.keys(when)))
      if (!testable.includes(name)) throw file.error(['events', event], unknownName('parameter', name, testable));
    checkNames(wordings, ['events', event], [...Object.keys(params), 'line'], stack.phrases);
  }
  checkNames(stack.formats, ['formats'], [...OF_A_FORMAT, 'line'], stack.phrases);
  for (const key of ['image', 'served', 'called', 'labels', 'series'] as const) checkNames(stack[key], [key], [], {});
  const histograms = [stack.served, stack.called].flatMap(Object.values).map((side) => side.histogram?.name);
  const quantities = [...ALL_METRIC_NAMES, ...Object.keys(SIZES)];
  for (const [name, { value, by, type }] of Object.entries(stack.series)) {
    const at = ['series', name];
    if ((typeof value === 'string') === (by !== undefined))
      throw file.error(at, 'give `by` with a map of values, and only then.');
    if (histograms.includes(name)) throw file.error(at, 'a histogram has that name already.');
    if (type === 'gauge' && name.endsWith('_bucket')) throw file.error(at, 'only a histogram has buckets.');
    if (by && Object.keys(value).some((values) => values.split(',').length !== by.length))
      throw file.error([...at, 'value'], `each key needs a value for each label, as in "${by.join()}".`);
    for (const factor of textsIn(value).flatMap(termsOf).flat())
      if (typeof factor === 'string' ? !quantities.includes(factor) : Number.isNaN(factor))
        throw file.error([...at, 'value'], unknownName('column or size', `${factor}`, quantities));
  }
  if (stack.scraped_if && !quantities.includes(stack.scraped_if))
    throw file.error(['scraped_if'], unknownName('column', stack.scraped_if, ALL_METRIC_NAMES));
  const ofComponents = stack.runs.some((role) => !SHARED_ROLES.some((shared) => shared === role));
  const lacking = (['speaks', 'image', 'formats'] as const).find((key) => !stack[key]);
  if (ofComponents && lacking) throw file.error(['runs'], `a stack that components run needs "${lacking}".`);
}
