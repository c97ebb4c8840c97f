import { classes, clock } from '../format.js';
import { here, useRoute } from '../route.js';
import { type PaneProps, secondsIn } from './incident.js';

export function ChangesPane({ incident, timeMs }: PaneProps) {
  const component = useRoute().params.get('component');
  if (incident.changes.length === 0) return <p class="empty">No change was recorded in this window.</p>;
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            <th>Time</th>
            <th>Component</th>
            <th>Kind</th>
            <th>Summary</th>
          </tr>
        </thead>
        <tbody>
          {incident.changes.map((change, i) => (
            <tr key={i} class={classes(change.timeMs === timeMs && change.component === component && 'chosen')}>
              <td>
                <a href={here({ t: secondsIn(incident, change.timeMs), component: change.component })}>
                  {clock(change.timeMs)}
                </a>
              </td>
              <td>
                <a href={here({ tab: 'metrics', component: change.component, metric: null })}>{change.component}</a>
              </td>
              <td>
                <span class="chip">{change.kind}</span>
              </td>
              <td class="wraps">{change.summary}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
