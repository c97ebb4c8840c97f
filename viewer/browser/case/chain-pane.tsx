import { useMemo } from 'preact/hooks';
import { USERS } from '../../../contract/telemetry.js';
import { clock } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { here, type Params } from '../route.js';
import { at, NO_FILTERS } from './focus.js';
import type { PaneProps, Truth } from './incident.js';
import { type Searched, type Signal, signalsOf } from './link-signals.js';

/** Of each kind. The link's own name leads to the rest. */
const MAX_SIGNALS = { metric: 8, log: 2, span: 2 };

interface LinkProps {
  name: string;
  part: string;
  /** Where its name leads. */
  tab: string;
  /** There are none to look for without a control. */
  signals: Signal[] | undefined;
}

function Link({ name, part, tab, signals }: LinkProps) {
  const address = (params: Params) => here({ ...NO_FILTERS, component: name, ...params });
  return (
    <li aria-label={name}>
      <h3 class="controls">
        <a href={address({ tab })}>{name}</a>
        {part && <span class="chip cause">{part}</span>}
      </h3>
      {signals?.length === 0 && <p class="muted">None of its signals in the evidence differs from the control.</p>}
      {Object.entries(MAX_SIGNALS).map(([kind, most]) => (
        <p key={kind} class={`signals ${kind}-signals`}>
          {signals
            ?.filter((signal) => signal.kind === kind)
            .slice(0, most)
            .map(({ text, params }, i) => (
              <a key={i} href={address(params)}>
                {text}
              </a>
            ))}
        </p>
      ))}
    </li>
  );
}

function Chain({
  truth: { chain, label, record, onsetMs = 0 },
  pane,
  lines,
  traces,
}: Pick<Searched, 'pane' | 'lines' | 'traces'> & { truth: Truth }) {
  const { changes, metrics, task } = pane.incident;
  const change = changes.find(({ id }) => id !== undefined && id === label.change);
  const changed = record?.changed;
  const names = chain.at(-1) === USERS ? chain : [...chain, USERS];
  const signals = useMemo(
    () => (changed ? names.map((name) => signalsOf({ pane, changed, onsetMs, lines, traces }, name)) : []),
    [chain, pane.focus.range?.join()],
  );
  const roleAt = (i: number) =>
    [i === 0 && 'cause', i === chain.length - 1 && 'site', i === chain.length && `alert on ${task.alert?.journey}`]
      .filter(Boolean)
      .join(' and ');
  return (
    <div class="scrolls prose">
      <p class="muted">
        The record names the cause, the site and the hops. The links between are the shortest way that fits, each with
        what differs from the control.
      </p>
      <ol class="chain" aria-label="Chain">
        {change && (
          <li aria-label={change.id}>
            <h3 class="controls">
              <a href={here({ ...at(pane, change.timeMs), tab: 'changes', component: change.component })}>
                {change.summary}
              </a>
              <span class="chip cause">
                {change.kind} at {clock(change.timeMs)}
              </span>
            </h3>
          </li>
        )}
        {names.map((name, i) => (
          <Link
            key={i}
            name={name}
            part={roleAt(i)}
            tab={metrics.components.has(name) ? 'metrics' : 'traces'}
            signals={signals[i]}
          />
        ))}
      </ol>
    </div>
  );
}

export function ChainPane(pane: PaneProps) {
  const { incident, truth } = pane;
  const evidence = useLoaded(
    () => truth && Promise.all([incident.logs(), incident.traces()]),
    String(truth !== undefined),
  );
  if (!truth) return <p class="empty">Reveal the cause to see its chain.</p>;
  if (truth.chain.length === 0) return <p class="empty">This case has no recorded chain.</p>;
  return (
    <Await data={evidence}>
      {([lines, traces]) => <Chain pane={pane} truth={truth} lines={lines} traces={traces} />}
    </Await>
  );
}
