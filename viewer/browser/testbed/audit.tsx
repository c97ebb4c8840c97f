import type { AuditCheck, Finding } from '../../../contract/audit.js';
import type { TestbedFacts } from '../../site-data.js';
import { percent } from '../format.js';
import { PlainTable } from '../parts/plain-table.js';
import { Section } from '../parts/section.js';
import { link } from '../route.js';

const MAX_LINKED_CASES = 24;
const STATUS_LOOKS: Record<AuditCheck['status'], string> = {
  passed: 'set',
  warned: 'warn',
  blocked: 'bad',
  'not-applicable': '',
};

function FindingText({ finding: { message, details, cases } }: { finding: Finding }) {
  return (
    <div class="finding">
      <p>{message}</p>
      {details.length > 0 && <pre class="muted">{details.join('\n')}</pre>}
      {cases.slice(0, MAX_LINKED_CASES).map((id) => (
        <a key={id} href={link(`cases/${id}`)}>
          <code>{id}</code>
        </a>
      ))}
      {cases.length > MAX_LINKED_CASES && <span class="muted">and {cases.length - MAX_LINKED_CASES} more</span>}
    </div>
  );
}

export function Audit({ audit }: TestbedFacts) {
  if (!audit) {
    return (
      <p class="card empty">
        These cases have not been audited. Run <code>faultbed audit</code> on the testbed.
      </p>
    );
  }
  return (
    <>
      <Section
        title={audit.passed ? 'The audit passed' : 'The audit failed'}
        note="A blocking finding stops a testbed from being frozen."
      >
        <ol class="checks">
          {audit.checks.map(({ id, title, status, summary, findings }) => (
            <li key={id}>
              <span>
                <span class={`chip ${STATUS_LOOKS[status]}`}>{status.replace('-', ' ')}</span>
              </span>
              <div>
                <b>{title}</b>
                <p class="muted">{summary}</p>
                {findings.map((finding, i) => (
                  <FindingText key={i} finding={finding} />
                ))}
              </div>
            </li>
          ))}
        </ol>
      </Section>
      {audit.shortcuts.length > 0 && (
        <Section
          title="Shortcut probes"
          note="Ways to answer with no diagnosis, each against the floor on the same cases."
        >
          <PlainTable
            header={['Probe', 'Reads evidence', 'Cases', 'Accuracy', 'Floor', 'Beats the floor']}
            rows={audit.shortcuts.map(({ title, reads_evidence, cases, accuracy, floor, standing }) => [
              title,
              reads_evidence ? 'yes' : 'no',
              cases,
              percent(accuracy),
              percent(floor),
              standing !== 'no' ? (
                <span key="beats" class="chip warn">
                  {standing}
                </span>
              ) : (
                'no'
              ),
            ])}
          />
        </Section>
      )}
    </>
  );
}
