import { useMemo } from 'preact/hooks';
import { type Cluster, clusterAt, type Pod } from '../evidence/cluster.js';
import { healthAt, isUnwell } from '../evidence/health.js';
import { nearest } from '../evidence/metrics.js';
import { classes, clock, count } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { here } from '../route.js';
import { StateIcon } from './graph-node.js';
import type { PaneProps } from './incident.js';

/** These are part of any pod's life. */
const PASSING = ['ContainerCreating', 'Terminating', 'Completed'];

function Entity({ name, focus, truth }: PaneProps & { name: string }) {
  const chosen = name === focus.component;
  return (
    <>
      <a href={here({ component: chosen ? null : name, metric: null })} aria-current={chosen}>
        {name}
      </a>
      {name === truth?.label.component && <span class="chip cause">cause</span>}
    </>
  );
}

function PodChip({ pod, incident, focus, truth }: PaneProps & { pod: Pod }) {
  const { name, component, status, restarts } = pod;
  const passing = status !== undefined && PASSING.includes(status);
  const measured = healthAt(incident.instanceHealth, name, nearest(incident.metrics.timesMs, focus.timeMs));
  const state = passing ? 'unknown' : status ? 'down' : measured.state;
  const notes = [status ?? (isUnwell(measured) && measured.note), restarts > 0 && count(restarts, 'restart')];
  const note = notes.filter(Boolean).join(', ');
  const chosen = component === focus.component;
  const description = `${name}: ${note || 'ready'}`;
  return (
    <a
      class={classes('pod', state, passing && 'passing', component === truth?.label.component && 'cause')}
      href={here({ component: chosen ? null : component, metric: null })}
      title={description}
      aria-label={description}
      aria-current={chosen}
    >
      <StateIcon state={state} />
      {component}
      {status && <small>{status}</small>}
    </a>
  );
}

function Nodes({ cluster, ...pane }: PaneProps & { cluster: Cluster }) {
  const { zones = [], nodes = [] } = pane.incident.topology;
  const { timeMs } = pane.focus;
  const { pods, troubles } = useMemo(() => clusterAt(cluster, timeMs), [cluster, timeMs]);
  const podsOn = (node: string | undefined) =>
    pods.filter((pod) => pod.node === node).map((pod) => <PodChip key={pod.name} {...pane} pod={pod} />);
  const waiting = podsOn(undefined);
  return (
    <>
      <p class="toolbar muted" role="status">
        {count(pods.length, 'pod')} on {count(nodes.length, 'node')} at {clock(timeMs)}
      </p>
      <div class="zones">
        {waiting.length > 0 && (
          <section class="machine waiting" aria-label="On no node">
            <h3>On no node</h3>
            {waiting}
          </section>
        )}
        {zones.map((zone) => (
          <section key={zone} class="zone" aria-label={zone}>
            <h2 class="controls">
              <Entity {...pane} name={zone} />
            </h2>
            {nodes
              .filter((node) => node.zone === zone)
              .map(({ name }) => (
                <section key={name} class="machine" aria-label={name}>
                  <h3 class="controls">
                    <Entity {...pane} name={name} />
                    {troubles.get(name)?.map((trouble) => (
                      <span key={trouble} class="chip bad">
                        {trouble}
                      </span>
                    ))}
                  </h3>
                  {podsOn(name)}
                </section>
              ))}
          </section>
        ))}
      </div>
    </>
  );
}

export function NodesPane(pane: PaneProps) {
  return (
    <Await data={useLoaded(pane.incident.cluster, 'cluster')}>
      {(cluster) => <Nodes {...pane} cluster={cluster} />}
    </Await>
  );
}
