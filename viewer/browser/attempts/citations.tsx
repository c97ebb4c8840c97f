import type { Citation } from '../../../contract/answer.js';
import { citationTarget } from '../case/citation-target.js';
import type { Incident } from '../case/incident.js';
import { useLoaded } from '../loading.js';
import { Failure } from '../parts/await.js';
import { here } from '../route.js';
import { foundCitations } from './found-citations.js';

export function Citations({ incident, citations }: { incident: Incident; citations: Citation[] }) {
  const found = useLoaded(() => foundCitations(incident, citations), JSON.stringify(citations));
  return (
    <>
      <ul class="citations" aria-label="Citations">
        {citations.map((citation, i) => {
          const { text, params } = citationTarget(incident, citation);
          return (
            <li key={i}>
              <span class="chip">{citation.kind}</span>
              <span>
                <a href={found.value?.[i] ? here({ ...params, cited: 1 }) : undefined}>{text}</a>{' '}
                {found.value?.[i] === false && <span class="chip bad">not found</span>}
              </span>
            </li>
          );
        })}
      </ul>
      <Failure data={found} />
    </>
  );
}
