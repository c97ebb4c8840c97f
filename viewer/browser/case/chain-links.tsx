import type { ComponentChildren } from 'preact';
import type { Link } from '../../../contract/story.js';
import { clock } from '../format.js';
import { here } from '../route.js';
import { citationTarget } from './citation-target.js';
import { at, toEntity } from './focus.js';
import type { PaneProps } from './incident.js';

interface Props {
  pane: PaneProps;
  label: string;
  /** The id of the change that carried the fault. */
  change: string | undefined;
  links: Link[];
  /** What to call a link's part, if anything. */
  partOf?: (link: Link) => string;
  /** Items that follow the links. */
  children?: ComponentChildren;
}

/** A chain, from the change that began it. Each link leads to the evidence that it cites. */
export function ChainLinks({ pane, label, change: changeId, links, partOf, children }: Props) {
  const { incident } = pane;
  const change = incident.changes.find(({ id }) => id !== undefined && id === changeId);
  return (
    <ol class="chain" aria-label={label}>
      {change && (
        <li aria-label={change.id}>
          <h3 class="controls">
            <a href={here({ ...at(pane, change.timeMs), tab: 'changes', component: change.component })}>
              {change.summary}
            </a>
            <span class="chip">
              {change.kind} at {clock(change.timeMs)}
            </span>
          </h3>
        </li>
      )}
      {links.map((link, i) => (
        <li key={i} aria-label={link.entity}>
          <h3 class="controls">
            <a href={here(toEntity(incident, link.entity))}>{link.entity}</a>
            {partOf?.(link) && <span class="chip cause">{partOf(link)}</span>}
          </h3>
          <p class="said">{link.says}</p>
          <ul class="citations" aria-label="Evidence">
            {link.citations.map((citation, j) => {
              const { text, params } = citationTarget(incident, citation);
              return (
                <li key={j}>
                  <span class="chip">{citation.kind}</span>
                  <a href={here(params)}>{text}</a>
                </li>
              );
            })}
          </ul>
        </li>
      ))}
      {children}
    </ol>
  );
}
