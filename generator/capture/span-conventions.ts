import type { ChangedSignals } from '../../contract/case-record.js';
import { type Span, USERS } from '../../contract/telemetry.js';
import { FAILURES } from '../../simulator/failures.js';
import type { EventRecord } from '../../simulator/recording.js';
import type { SpanRecord, SpanShape } from '../../simulator/span-table.js';
import { errorOf } from './speech/render.js';
import { type Call, recordingOf } from './world/calls.js';
import { allFilled, filled, momentOf } from './world/variables.js';
import type { World } from './world/world.js';

const RESOURCE = {
  'k8s.namespace.name': '{namespace}',
  'k8s.pod.name': '{pod}',
  'k8s.node.name': '{node}',
};
const TYPED_ERROR = /^([\w.$]*(?:Error|Exception|Timeout|[a-z]\.[A-Z]\w+)\w*): (.*)$/s;

type Description = Pick<Span, 'name' | 'kind' | 'attributes'>;

const codeOfFailure = (failure: unknown) => FAILURES[failure as keyof typeof FAILURES]?.code;

/** A database or a cache is seen only from its callers' spans. */
export const recordsSpans = ({ cast }: World, component: string) =>
  !['database', 'cache'].includes(cast.of(component).kind);

function nameOf(world: World, call: Call): string {
  const recorded = recordingOf(world, call);
  return recorded ? filled(recorded.side.span, recorded.moment) : call.name;
}

/** Gives the spans of a case on a platform their names, attributes and exceptions. */
export class SpanConventions {
  private readonly described = new Map<Call, Description>();
  private readonly failedShapes = new Map<string, Call>();
  /** By trace and instance, and by trace and callee. */
  private readonly failures = new Map<string, EventRecord[]>();
  /** By callee and code: the failure that was last logged. */
  private readonly usual = new Map<string, string>();

  constructor(private readonly world: World) {
    for (const record of world.recording.events) {
      const { event, trace, instance, peer, params } = record;
      if (event !== 'call.failed' && event !== 'handler.threw') continue;
      for (const key of [`${trace} ${instance}`, `${trace} to ${peer}`])
        this.failures.get(key)?.push(record) ?? this.failures.set(key, [record]);
      if (peer) this.usual.set(`${peer} ${codeOfFailure(params.failure)}`, `${params.failure}`);
    }
  }

  describe(plain: SpanShape, span: SpanRecord): Description | undefined {
    if (plain.component === USERS) return undefined;
    const shape = plain.code === null ? plain : this.withFailure(plain, span);
    let description = this.described.get(shape);
    if (!description) {
      const { world } = this;
      const recorded = recordingOf(world, shape);
      const version = world.cast.of(shape.component).kind !== 'queue' && { 'service.version': '{version}' };
      const resource =
        world.pod(shape.instance) &&
        allFilled({ ...version, ...RESOURCE }, momentOf(world, shape.component, shape.instance));
      description = {
        name: nameOf(world, shape),
        kind: recorded || shape.peer ? shape.kind : 'internal',
        attributes: { ...(recorded && allFilled(recorded.side.attributes, recorded.moment)), ...resource },
      };
      this.described.set(shape, description);
    }
    return description;
  }

  /** The exception of a failed span, in the words of its log line. */
  eventsOf(span: SpanRecord, time: string): Span['events'] {
    const record = span.code === null ? undefined : this.failureOf(span);
    const text = record && errorOf(this.world, record);
    if (!text) return undefined;
    const { error_type = 'Error' } = this.world.cast.of(span.component).stack;
    const [, type = error_type, message = text] = TYPED_ERROR.exec(text) ?? [];
    return [{ name: 'exception', time, attributes: { 'exception.type': type, 'exception.message': message } }];
  }

  /** A status rests on more than the code. A server's failure is the one that its caller logged. */
  private withFailure(shape: SpanShape, span: SpanRecord): Call {
    const { component, instance, name, kind, peer, code } = shape;
    const told = () =>
      this.failures.get(`${span.trace} to ${component}`)?.find(({ params }) => codeOfFailure(params.failure) === code);
    const failure = `${(peer ? this.failureOf(span) : told())?.params.failure ?? this.usual.get(`${component} ${code}`)}`;
    const key = `${instance} ${kind} ${peer} ${name} ${code} ${failure}`;
    const failed = this.failedShapes.get(key) ?? { ...shape, failure };
    this.failedShapes.set(key, failed);
    return failed;
  }

  /** The nearest event of its kind. A call whose line was lost in a flood failed as others to its peer did. */
  private failureOf({ trace, component, instance, name, peer, code, startUs, durationUs }: SpanRecord) {
    const timeUs = startUs + durationUs;
    const gives = (failure: unknown) => codeOfFailure(failure) === code;
    const [logged] = (this.failures.get(`${trace} ${instance}`) ?? [])
      .filter(
        ({ params, peer: about }) => about === peer && params.operation === name && (!peer || gives(params.failure)),
      )
      .sort((a, b) => Math.abs(a.timeUs - timeUs) - Math.abs(b.timeUs - timeUs));
    const failure = this.usual.get(`${peer} ${code}`) ?? Object.keys(FAILURES).find(gives);
    if (logged || !peer || !failure) return logged;
    const params = { operation: name, failure, timeout_ms: Math.round(durationUs / 1000), retrying: false };
    return { timeUs, component, instance, event: 'call.failed', params, trace, peer };
  }
}

/** Tells the operation that a span is of from its name, as a reader who knows the routes would. */
export function operationReader(world: World): (span: Span) => string {
  const known = new Map<string, string>();
  return ({ component, instance = '', name, kind = 'server', peer = null }) => {
    const question = `${component} ${kind} ${peer} ${name}`;
    const isNamed = (operation: string) =>
      nameOf(world, { component, instance, name: operation, kind, peer, code: null }) === name;
    const operations = () => Object.keys(world.scenario.system.components[peer ?? component]?.operations ?? {});
    const operation = known.get(question) ?? operations().find(isNamed) ?? name;
    known.set(question, operation);
    return operation;
  };
}

/** The operations whose spans a fault changed, under the names that the evidence has for them. */
export function underSpanNames(world: World, changed: ChangedSignals['spans']): ChangedSignals['spans'] {
  return changed.flatMap((signal) => {
    const shapes = world.recording.spans.shapes.filter(
      ({ component, name }) => component === signal.component && name === signal.name && recordsSpans(world, component),
    );
    return Array.from(new Set(shapes.map((shape) => nameOf(world, shape))), (name) => ({ ...signal, name }));
  });
}
