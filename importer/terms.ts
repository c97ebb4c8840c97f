// Credit and licence are kept for each source, not for each case. A source holds those of all its cases, joined.
import type { Benchmark, Source } from '../contract/benchmark.js';

type Stated = Omit<Source, 'cases'>;
type Term = keyof typeof SEPARATORS;

const SEPARATORS = { credit: ' | ', licence: ' AND ' };

const partsOf = (term: Term, text: string | undefined) => text?.split(SEPARATORS[term]) ?? [];

function joined(term: Term, ...texts: (string | undefined)[]): string {
  return [...new Set(texts.flatMap((text) => partsOf(term, text)))].join(SEPARATORS[term]);
}

/** Whether `whole` holds every credit and licence of `part`. */
export function holdsTerms(whole: Stated | undefined, part: Stated | undefined): boolean {
  return (['credit', 'licence'] as const).every((term) =>
    partsOf(term, part?.[term]).every((it) => partsOf(term, whole?.[term]).includes(it)),
  );
}

/** One entry for each source, with what all the entries of that name state. */
export function mergeSources(stated: Stated[]): Stated[] {
  const sources = new Map<string, Stated>();
  for (const source of stated) {
    const known = sources.get(source.name);
    sources.set(source.name, {
      ...source,
      credit: joined('credit', known?.credit, source.credit),
      licence: joined('licence', known?.licence, source.licence),
      reported_at_is_onset: source.reported_at_is_onset || known?.reported_at_is_onset === true,
    });
  }
  return [...sources.values()];
}

/** A testbed's licence, once it has these sources. One that a source gave up stays if simulated cases may be under it. */
export function licenceWith(earlier: Benchmark | undefined, sources: Stated[], hasSimulated: boolean): string {
  const ofSources = (some: Stated[] = []) => some.flatMap(({ licence }) => partsOf('licence', licence));
  const [before, now] = [ofSources(earlier?.sources), ofSources(sources)];
  const stays = (part: string) => hasSimulated || now.includes(part) || !before.includes(part);
  return joined('licence', ...partsOf('licence', earlier?.licence).filter(stays), ...now);
}
