import { RESOLVER } from '../../../contract/platform.js';
import { entitiesOf } from '../../../contract/relations.js';
import type { MetricFamily } from '../../../contract/series.js';
import { USERS } from '../../../contract/telemetry.js';
import { topologyOf } from '../../../contract/topology.js';
import { wasScraped } from '../../scenarios/blind-spots.js';
import type { Edition } from '../objects/history.js';
import type { World } from '../world/world.js';
import { add, Book } from './book.js';
import { writeColumns } from './columns.js';
import { writeHistograms } from './histograms.js';
import { statementsOn } from './kube-state.js';
import type { Target } from './target.js';

function targetsOf(world: World): Target[] {
  const { scenario, recording } = world;
  const { epochMs, windowStartUs, windowEndUs } = scenario.timeline;
  const targets = new Map<string, Target>();
  for (const sample of recording.samples) {
    const { component, instance, timeUs } = sample;
    if (timeUs > windowEndUs) continue;
    const target = targets.get(`${component} ${instance}`) ?? { world, component, instance, scrapes: [] };
    targets.set(`${component} ${instance}`, target);
    const seen = timeUs > windowStartUs && wasScraped(scenario, sample);
    target.scrapes.push({ sample, timeMs: seen ? epochMs + timeUs / 1000 : null });
  }
  return [...targets.values()];
}

function writeTarget(book: Book, target: Target, entities: ReturnType<typeof entitiesOf>): void {
  const { world, component, instance } = target;
  const { cast } = world;
  const kind = component === USERS ? USERS : entities.get(component);
  if (kind === 'node' || kind === 'zone' || kind === RESOLVER || kind === USERS) {
    for (const { stack } of cast.about(component, kind)) writeColumns(book, target, stack, kind !== USERS);
    return;
  }
  writeColumns(book, target, cast.of(component).stack, true);
  writeHistograms(book, target);
  if (world.pod(instance))
    for (const { stack } of cast.about(component, 'pod')) writeColumns(book, target, stack, false);
}

/** Each state of an object is reported at the scrapes until its next. */
function writeObjects(book: Book, { scenario }: World, history: readonly Edition[]): void {
  const { scrapeEveryUs, timeline } = scenario;
  const nextUs = new Map<string, number>();
  const spells = history.toReversed().map((edition) => {
    const key = `${edition.object.kind}/${edition.object.metadata.name}`;
    const untilUs = nextUs.get(key) ?? timeline.windowEndUs + 1;
    nextUs.set(key, edition.timeUs);
    return { ...edition, untilUs };
  });
  for (const { timeUs, untilUs, object, deleted } of spells.toReversed()) {
    const firstUs = scrapeEveryUs * Math.ceil(Math.max(timeUs, timeline.windowStartUs + 1) / scrapeEveryUs);
    if (deleted || firstUs >= untilUs) continue;
    const { name, namespace } = object.metadata;
    const own = { job: 'kube-state-metrics', ...(namespace && { namespace }) };
    const kind = object.kind === 'Job' ? 'job_name' : object.kind.toLowerCase();
    for (const [stem, labels, value] of statementsOn(object)) {
      const [family = '', suffix] = `kube_${stem}`.split(/(?=_total$)/);
      const help = `The ${stem.replaceAll('_', ' ')}, as the API server has it.`;
      const heading = { name: family, type: suffix ? 'counter' : 'gauge', help } as const;
      const series = book.series(heading, { ...own, [kind]: name, ...labels }, suffix);
      for (let atUs = firstUs; atUs < untilUs; atUs += scrapeEveryUs)
        add(series, timeline.epochMs + atUs / 1000, Number(value));
    }
  }
}

/** Every series of a case on a platform, as Prometheus would have scraped it. */
export function scrapeSeries(world: World, history: readonly Edition[]): MetricFamily[] {
  const book = new Book();
  const entities = entitiesOf(topologyOf(world.scenario.system));
  for (const target of targetsOf(world)) writeTarget(book, target, entities);
  writeObjects(book, world, history);
  return book.all();
}
