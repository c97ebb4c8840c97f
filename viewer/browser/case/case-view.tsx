import type { ComponentChildren } from 'preact';
import type { CaseRow } from '../../site-data.js';
import { usePage } from '../arrival.js';
import { AttemptsPane } from '../attempts/attempts-pane.js';
import { classes } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await, Failure } from '../parts/await.js';
import { here, useRoute } from '../route.js';
import { useCases, useSite } from '../site.js';
import { CallGraph } from './call-graph.js';
import { CaseHeader } from './case-header.js';
import { ChainPane } from './chain-pane.js';
import { ChangesPane } from './changes-pane.js';
import { EventsPane } from './events-pane.js';
import { focusOf } from './focus.js';
import { type Incident, loadIncident, loadTruth, type PaneProps } from './incident.js';
import { LogsPane } from './logs-pane.js';
import { MetricsPane } from './metrics-pane.js';
import { NodesPane } from './nodes-pane.js';
import { ProofPane } from './proof-pane.js';
import { TaskPane } from './task-pane.js';
import { Timeline } from './timeline.js';
import { TracesPane } from './traces-pane.js';
import { Verdict } from './verdict.js';

interface Tab {
  id: string;
  title: string;
  Pane: (pane: PaneProps) => ComponentChildren;
  offered?: (pane: PaneProps, runs: number) => unknown;
}

const onPlatform = ({ incident }: PaneProps) => incident.task.alert;

const METRICS: Tab = { id: 'metrics', title: 'Metrics', Pane: MetricsPane };
const TABS: Tab[] = [
  METRICS,
  { id: 'logs', title: 'Logs', Pane: LogsPane },
  { id: 'traces', title: 'Traces', Pane: TracesPane },
  { id: 'nodes', title: 'Nodes', Pane: NodesPane, offered: onPlatform },
  { id: 'events', title: 'Events', Pane: EventsPane, offered: onPlatform },
  { id: 'changes', title: 'Changes', Pane: ChangesPane },
  { id: 'task', title: 'Task', Pane: TaskPane },
  { id: 'attempts', title: 'Attempts', Pane: AttemptsPane, offered: (_, runs) => runs },
  { id: 'chain', title: 'Chain', Pane: ChainPane, offered: ({ truth }) => truth?.story },
  { id: 'proof', title: 'Proof', Pane: ProofPane, offered: ({ truth }) => truth },
];

function Case({ row, rows, incident }: { row: CaseRow; rows: CaseRow[]; incident: Incident }) {
  const { params } = useRoute();
  const { runs } = useSite();
  const revealed = params.has('reveal') && row.label !== undefined;
  const loaded = useLoaded(() => (revealed ? loadTruth(row.id, incident) : undefined), `${revealed}`);
  const truth = loaded.value;
  const pane = { incident, row, truth, focus: focusOf(incident, params) };
  const tabs = TABS.filter(({ offered }) => !offered || offered(pane, runs.length));
  const tab = TABS.find(({ id }) => id === params.get('tab')) ?? METRICS;
  usePage();
  return (
    <main class="case">
      <CaseHeader incident={incident} row={row} rows={rows} />
      <Failure data={loaded} />
      {truth && <Verdict {...pane} truth={truth} />}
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
