import type { ToolEvent } from '../../../contract/attempt.js';
import { RESOLVER } from '../../../contract/platform.js';
import { USERS } from '../../../contract/telemetry.js';
import type { ToldCase } from './told-case.js';

/** The labels and attributes that say whose a series, a stream or a span is, in a selector or in JSON. */
const OWNER =
  /\b(?:job|job_name|pod|container|service|service_name|name|app|node|instance|zone|deployment|statefulset|horizontalpodautoscaler|topic|component)\\?"?\s*(?:=~?|:)\s*\\?["`']([^"`']*)/g;
/** The arguments that say whom a call is about. */
const SUBJECTS = [
  'component',
  'instance',
  'peer',
  'name',
  'target',
  'service',
  'tags',
  'labelSelector',
  'fieldSelector',
];
/** The jobs that are not named for their entity. */
const JOBS = new Map([
  ['coredns', RESOLVER],
  ['journeys', USERS],
]);

/** One tool call or API query, as a transcript has it. */
export class Call {
  readonly name: string;
  readonly reply: string;
  /** The entities that it singles out. */
  readonly about: string[];
  private readonly input: Record<string, unknown>;

  /** `movedMs` is how much later than the case's own times the agent saw every time. */
  constructor(
    { name, input, output }: Pick<ToolEvent, 'name' | 'input' | 'output'>,
    readonly told: ToldCase,
    private readonly movedMs: number,
  ) {
    this.name = name;
    this.reply = output;
    this.input = Object(input);
    const selectors = [
      this.argument('query'),
      this.argument('q'),
      this.argument('labels'),
      this.argument('attributes'),
    ];
    const objectPath = /\/(?:pods|nodes|deployments|statefulsets|jobs)\/(.*)/.exec(this.argument('path'))?.[1] ?? '';
    this.about = [
      ...this.ownersIn(selectors.join(' ')),
      ...told.entitiesIn([objectPath, ...SUBJECTS.map((key) => this.argument(key))].join(' ')),
    ];
  }

  argument(key: string): string {
    const value = this.input[key] ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  ownersIn(text: string): string[] {
    return [...text.matchAll(OWNER)].flatMap(([, value = '']) => JOBS.get(value) ?? this.told.entitiesIn(value));
  }

  /** A time of the agent's, on the case's own clock. It is NaN for a text that is no time. */
  caseMs(time: string): number {
    return Date.parse(time) - this.movedMs;
  }

  /** Whether two times of the agent's meet a cited period, which begins at the onset unless it says. An end that is not given is open. */
  meets(cited: { from?: string | undefined; to?: string | undefined }, first: string, last: string): boolean {
    const fromMs = cited.from ? Date.parse(cited.from) : this.told.onsetMs;
    return !(this.caseMs(last) < fromMs || this.caseMs(first) > Date.parse(cited.to ?? ''));
  }

  /** The same, for the range that a tool was asked for. */
  covers(cited: Parameters<Call['meets']>[0]): boolean {
    return this.meets(cited, this.argument('from'), this.argument('to'));
  }
}
