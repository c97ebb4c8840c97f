import type { Step } from '../../../contract/live/actions.js';
import type { LiveOutcome } from '../../../contract/live/outcome.js';
import type { PaneProps } from '../case/incident.js';
import { amount, duration, percent } from '../format.js';
import { Facts } from '../parts/facts.js';
import { HarmChart } from './harm-chart.js';

function Action({ step: { at_s, do: action, target, key, value }, incident }: PaneProps & { step: Step }) {
  const change = incident.changes.find(({ id }) => id !== undefined && id === target);
  return (
    <li>
      <time class="muted">+{at_s} s</time> <b>{action}</b>{' '}
      {[target, key, value].filter((part) => part !== undefined).join(' ')}
      {change && (
        <span class="muted">
          {' '}
          ({change.component}: {change.summary})
        </span>
      )}
    </li>
  );
}

/** What an agent did to a live incident. What came of that tells of the cause, so it waits for Reveal. */
export function LiveAttempt({ outcome, ...pane }: PaneProps & { outcome: LiveOutcome }) {
  const { steps, harm_avoided, resolved, mitigated_s, harm_added, needless_actions } = outcome;
  return (
    <section class="live" aria-label="Actions">
      <h3>Actions</h3>
      {pane.truth && (
        <>
          <Facts
            inline
            facts={[
              ['Harm avoided', harm_avoided === null ? 'Not scored in this case' : percent(harm_avoided)],
              ['Resolved', resolved ? 'yes' : 'no'],
              ['Time to mitigate', resolved && duration(1000 * mitigated_s)],
              ['Harm added', amount(harm_added)],
              ['Needless actions', needless_actions],
            ]}
          />
          <HarmChart {...outcome} />
        </>
      )}
      {steps.length === 0 && <p class="muted">It took none.</p>}
      <ol>
        {steps.map((step, i) => (
          <Action key={i} {...pane} step={step} />
        ))}
      </ol>
    </section>
  );
}
