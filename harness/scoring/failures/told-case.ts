import { join } from 'node:path';
import type { Citation } from '../../../contract/answer.js';
import { readGzip, STORED_NAMES } from '../../../contract/evidence.js';
import { parseJson } from '../../../contract/json-files.js';
import type { Label } from '../../../contract/label.js';
import { entitiesOf } from '../../../contract/relations.js';
import type { Story } from '../../../contract/story.js';
import { type Change, type Span, spanSchema } from '../../../contract/telemetry.js';
import { HiddenTestbed, type PublicTestbed } from '../../../contract/testbed.js';
import type { Cited } from '../citations.js';

/** A case's story, with as much of its evidence as it takes to know the story in a transcript. */
export class ToldCase {
  readonly changes: Change[];
  /** The longest first, since "cart-db-0" is a pod of "cart-db" and not of "cart". */
  private readonly entities: string[];
  private spans: Map<Citation, Span | undefined> | undefined;

  constructor(
    private readonly testbed: PublicTestbed,
    private readonly caseId: string,
    readonly story: Story,
    readonly onsetMs: number,
  ) {
    const { topology, changes } = testbed.evidence(caseId);
    this.changes = changes;
    this.entities = [...entitiesOf(topology).keys(), ...(topology.clients ?? [])].sort((a, b) => b.length - a.length);
  }

  /** The entities that a text names, by their own names or by those of their pods. */
  entitiesIn(text: string): string[] {
    return (text.match(/[\w-]+/g) ?? []).flatMap(
      (word) => this.entities.find((name) => word === name || word.startsWith(`${name}-`)) ?? [],
    );
  }

  /** The span that a link cites. Where it cites a whole trace, the first span there at its entity. */
  spanOf(citation: Cited<'span'>): Span | undefined {
    this.spans ??= this.readCitedSpans();
    return this.spans.get(citation);
  }

  /** Parsing every span would take ten times as long. */
  private readCitedSpans(): Map<Citation, Span | undefined> {
    const path = join(this.testbed.caseDir(this.caseId), STORED_NAMES['traces.jsonl']);
    const lines = readGzip(path).toString().split('\n');
    const cited = this.story.chain.flatMap(({ entity, citations }) =>
      citations.flatMap((citation) => (citation.kind === 'span' ? { entity, citation } : [])),
    );
    return new Map(
      cited.map(({ entity, citation }) => {
        const spans = lines
          .filter((line) => line.includes(citation.trace_id))
          .map((line) => parseJson(line, spanSchema, path))
          .filter(({ span_id }) => span_id === (citation.span_id ?? span_id));
        return [citation, spans.find(({ component, peer }) => [component, peer].includes(entity)) ?? spans[0]];
      }),
    );
  }
}

const known = new WeakMap<Label, ToldCase | undefined>();

/** There is none without the hidden half, or for a case whose record has no story. It is read once for all runs. */
export function toldCase(testbed: PublicTestbed, label: Label): ToldCase | undefined {
  // Only a case on a platform has a site, even a null one, so no other's record is read.
  if (label.site === undefined) return undefined;
  if (!known.has(label)) {
    const { story, onset } = new HiddenTestbed(testbed).record(label.case_id) ?? {};
    known.set(label, story && new ToldCase(testbed, label.case_id, story, onset ? Date.parse(onset) : -Infinity));
  }
  return known.get(label);
}
