import { BLAMES, SIGHTS, type Sight } from '../../../harness/scoring/failures/kinds.js';
import type { Postmortem } from '../../../harness/scoring/failures/postmortem.js';
import { Mark, type Outcome } from '../parts/mark.js';
import { here } from '../route.js';

const OUTCOMES: Record<Sight, Outcome> = { shown: 'right', nearby: 'mixed', unseen: 'wrong', unknown: 'gap' };

export function AttemptPostmortem({ postmortem: { blamed, links } }: { postmortem: Postmortem }) {
  if (!blamed && links.length === 0) return null;
  return (
    <section class="postmortem" aria-label={blamed ? 'Why it failed' : 'What it saw'}>
      <h3>{blamed ? `Why it failed: ${BLAMES[blamed].title.toLowerCase()}` : 'What it saw'}</h3>
      {blamed && <p class="muted">{BLAMES[blamed].advice}</p>}
      <ol aria-label="Links">
        {links.map(({ entity, role, sight, call }, i) => {
          const said = SIGHTS[sight].title.toLowerCase();
          return (
            <li key={i} class="controls">
              <Mark outcome={OUTCOMES[sight]} said={said} />
              <a href={here({ tab: 'chain' })}>{entity}</a>
              {role !== 'passage' && <span class="chip cause">{role}</span>}
              <span class="muted">{call ? `${said} by call ${call}` : said}</span>
            </li>
          );
        })}
      </ol>
      {links.some(({ sight }) => sight === 'unknown') && (
        <p class="muted">Unknown: the agent could read the files itself, or left no transcript.</p>
      )}
    </section>
  );
}
