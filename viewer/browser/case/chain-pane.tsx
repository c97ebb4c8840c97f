import type { Label } from '../../../contract/label.js';
import type { Bystander, Link } from '../../../contract/story.js';
import { USERS } from '../../../contract/telemetry.js';
import { here } from '../route.js';
import { ChainLinks } from './chain-links.js';
import { toEntity } from './focus.js';
import type { PaneProps } from './incident.js';

function partOf({ entity, role, fault }: Link, site: Label['site']): string {
  const own = role === 'reaction' && fault ? `reaction, like ${fault}` : role !== 'passage' && role;
  return [own, entity === site && 'site'].filter(Boolean).join(' and ');
}

function BystanderStory({ pane, bystander }: { pane: PaneProps; bystander: Bystander }) {
  const { cause_id, change, on_path, chain } = bystander;
  return (
    <section class="bystander" aria-label={cause_id}>
      <p class="controls">
        <b>{cause_id}</b>
        <span class="chip">{on_path ? 'on the journey’s path' : 'off the journey’s path'}</span>
      </p>
      {chain.length === 0 && <p class="muted">The evidence shows nothing of it.</p>}
      <ChainLinks pane={pane} label={`Links of ${cause_id}`} change={change} links={chain} />
    </section>
  );
}

export function ChainPane(pane: PaneProps) {
  const { incident, truth } = pane;
  if (!truth) return <p class="empty">Reveal the cause to see its chain.</p>;
  if (!truth.story) return <p class="empty">This case has no recorded chain.</p>;
  const { chain, victims, bystanders } = truth.story;
  return (
    <div class="scrolls prose">
      <div class="story">
        {chain.length === 0 ? (
          <p class="muted">No fault is behind the alert, so there is no chain.</p>
        ) : (
          <ChainLinks
            pane={pane}
            label="Chain"
            change={truth.label.change}
            links={chain}
            partOf={(link) => partOf(link, truth.label.site)}
          >
            <li aria-label={USERS}>
              <h3 class="controls">
                <a href={here(toEntity(incident, USERS))}>{USERS}</a>
                {incident.task.alert && <span class="chip cause">alert on {incident.task.alert.journey}</span>}
              </h3>
            </li>
          </ChainLinks>
        )}
        {victims.length > 0 && (
          <section class="story" aria-label="Victims">
            <h3>Victims</h3>
            <p class="victims">
              {victims.map((name) => (
                <a key={name} href={here(toEntity(incident, name))}>
                  {name}
                </a>
              ))}
            </p>
          </section>
        )}
        {bystanders.length > 0 && (
          <section class="story" aria-label="Bystanders">
            <h3>Bystanders</h3>
            <p class="muted">These faults are really there, and are not behind the alert. The control has them too.</p>
            {bystanders.map((bystander, i) => (
              <BystanderStory key={i} pane={pane} bystander={bystander} />
            ))}
          </section>
        )}
      </div>
    </div>
  );
}
