import type { CaseRow } from '../../site-data.js';
import { AttemptsPane } from '../attempts/attempts-pane.js';
import { classes } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { here, useRoute } from '../route.js';
import { useCases, useSite } from '../site.js';
import { CallGraph } from './call-graph.js';
import { CaseHeader } from './case-header.js';
import { ChangesPane } from './changes-pane.js';
import { type Incident, loadIncident, loadTruth, timeParam } from './incident.js';
import { LogsPane } from './logs-pane.js';
import { MetricsPane } from './metrics-pane.js';
import { TaskPane } from './task-pane.js';
import { Timeline } from './timeline.js';
import { TracesPane } from './traces-pane.js';
import { ProofPane, Verdict } from './verdict.js';

const TABS = [
  { id: 'metrics', title: 'Metrics', Pane: MetricsPane },
  { id: 'logs', title: 'Logs', Pane: LogsPane },
  { id: 'traces', title: 'Traces', Pane: TracesPane },
  { id: 'changes', title: 'Changes', Pane: ChangesPane },
  { id: 'task', title: 'Task', Pane: TaskPane },
  { id: 'attempts', title: 'Attempts', Pane: AttemptsPane },
  { id: 'proof', title: 'Proof', Pane: ProofPane },
] as const;

function Case({ row, rows, incident }: { row: CaseRow; rows: CaseRow[]; incident: Incident }) {
  const { params } = useRoute();
  const { runs } = useSite();
  const revealed = params.has('reveal') && row.label !== undefined;
  const { value: truth, error } = useLoaded(() => (revealed ? loadTruth(row.id, incident) : undefined), `${revealed}`);
  const pane = { incident, row, truth, timeMs: timeParam(incident, params, 't') ?? incident.reportedMs };
  const tabs = TABS.filter(({ id }) => (id !== 'proof' || truth) && (id !== 'attempts' || runs.length > 0));
  const tab = TABS.find(({ id }) => id === params.get('tab')) ?? TABS[0];
  return (
    <main class="case">
      <CaseHeader incident={incident} row={row} rows={rows} />
      {error && <p class="problem">{error.message}</p>}
      {truth && <Verdict incident={incident} truth={truth} guess={params.get('guess')} />}
      <div class={classes('panes', (params.has('wide') || tab.id === 'attempts') && 'stacked')}>
        {tab.id !== 'attempts' && (
          <section class="card graph" aria-label="Health">
            <CallGraph {...pane} />
            <Timeline {...pane} />
          </section>
        )}
        <section class={`card evidence ${tab.id}-tab`} aria-label="Evidence" key="evidence">
          <nav class="tabs" aria-label="Evidence">
            {tabs.map(({ id, title }) => (
              <a key={id} href={here({ tab: id })} aria-current={id === tab.id ? 'page' : undefined}>
                {title}
              </a>
            ))}
          </nav>
          <tab.Pane {...pane} />
        </section>
      </div>
    </main>
  );
}

function LoadingCase({ row, rows }: { row: CaseRow; rows: CaseRow[] }) {
  const incident = useLoaded(() => loadIncident(row.id), row.id);
  return <Await data={incident}>{(value) => <Case row={row} rows={rows} incident={value} />}</Await>;
}

export function CaseView({ caseId }: { caseId: string }) {
  return (
    <Await data={useCases()}>
      {(rows) => {
        const row = rows.find(({ id }) => id === caseId);
        return row ? <LoadingCase row={row} rows={rows} /> : <p class="empty">This report has no case {caseId}.</p>;
      }}
    </Await>
  );
}
