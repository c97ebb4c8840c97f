import type { PlatformState } from '../../../simulator/platform/states.js';
import type { ChangeEvent } from '../../scenarios/scenario.js';
import { groupOf } from '../../scenarios/setting-keys.js';
import type { World } from '../world/world.js';
import { eventObjects, type Report, reportsOf } from './events.js';
import { groupsOf } from './groups.js';
import { type ClusterObject, objectsOf } from './kinds.js';
import { nodeObject } from './nodes.js';
import { reportsOn } from './steps.js';
import { ComponentView } from './view.js';

/** One state of one object. */
export interface Edition {
  timeUs: number;
  object: ClusterObject;
  deleted?: true;
}

/** Keeps the states in which an object differs from its last. */
class Editions {
  readonly all: Edition[] = [];
  readonly reports: Report[] = [];
  /** By entity, then kind and name. */
  private readonly latest = new Map<string, Map<string, { object: ClusterObject; text: string }>>();

  /** `objects` are all that an entity now has. */
  note(timeUs: number, entity: string, objects: ClusterObject[]): void {
    const before = this.latest.get(entity);
    const now = new Map(
      objects.map((object) => [`${object.kind}/${object.metadata.name}`, { object, text: JSON.stringify(object) }]),
    );
    this.latest.set(entity, now);
    for (const [key, { object }] of before ?? []) if (!now.has(key)) this.all.push({ timeUs, object, deleted: true });
    for (const [key, { object, text }] of now) {
      const was = before?.get(key);
      if (text === was?.text) continue;
      this.all.push({ timeUs, object });
      if (before) this.reports.push(...reportsOn(timeUs, entity, was?.object, object));
    }
  }
}

/** Every state of the platform's objects in the window, in order of time. `changes` have the values that were set. */
export function objectHistory(world: World, changes: readonly ChangeEvent[]): Edition[] {
  const { windowStartUs, windowEndUs } = world.scenario.timeline;
  const byTime = (a: { timeUs: number }, b: { timeUs: number }) => a.timeUs - b.timeUs;
  const steps: (PlatformState | ChangeEvent)[] = [...world.recording.states, ...changes].sort(byTime);
  const groups = groupsOf(world, changes);
  const views = new Map<string, ComponentView>();
  const editions = new Editions();
  const nodes = new Map<string, ClusterObject>();
  const touched = new Set<string>();
  for (const [i, step] of steps.entries()) {
    const { component } = step;
    const timeUs = Math.max(windowStartUs, step.timeUs);
    if (timeUs > windowEndUs) break;
    const view = views.get(component);
    if (!('of' in step)) view?.changes.push(step);
    else if (step.of === 'node') nodes.set(component, nodeObject(world, step));
    else if (step.of === 'pod') view?.see(step);
    else if (view) view.set = step;
    else views.set(component, new ComponentView(world, step, groups.get(component) ?? groupOf(component)));
    touched.add(component);
    if ((steps[i + 1]?.timeUs ?? Number.POSITIVE_INFINITY) <= timeUs) continue;
    for (const [name, node] of nodes) if (touched.has(name)) editions.note(timeUs, name, [node]);
    for (const [name, each] of views)
      if (touched.has(name) || touched.has(each.set.alsoSelects ?? ''))
        editions.note(timeUs, name, objectsOf(each, views, changes));
    touched.clear();
  }
  const reports = [...reportsOf(world), ...editions.reports]
    .filter(({ timeUs }) => timeUs >= windowStartUs && timeUs <= windowEndUs)
    .sort(byTime);
  return [...editions.all, ...eventObjects(world, reports)].sort(byTime);
}
