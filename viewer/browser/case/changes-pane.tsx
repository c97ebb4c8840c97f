import { settingIn } from '../../../contract/live/settable.js';
import { CHANGE_SLACK_MS } from '../../../harness/scoring/citations.js';
import { classes, clock } from '../format.js';
import { here } from '../route.js';
import { at, inRange, NO_LINE_FILTERS } from './focus.js';
import type { PaneProps } from './incident.js';

function DiffLine({ line }: { line: string }) {
  const setting = settingIn(line);
  if (!setting) return <li>{line}</li>;
  return (
    <li>
      {setting.key}: <del>{setting.from}</del> → <ins>{setting.to}</ins>
    </li>
  );
}

function showChosen(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

/** There are few changes, and the one that matters may lie outside the focus. So it dims the others, and hides none. */
export function ChangesPane(pane: PaneProps) {
  const { incident, focus, truth } = pane;
  if (incident.changes.length === 0) return <p class="empty">No change was recorded in this window.</p>;
  return (
    <div class="scrolls">
      <table class="changes">
        <thead>
          <tr>
            <th>Time</th>
            <th>Component</th>
            <th>Kind</th>
            <th>Summary</th>
          </tr>
        </thead>
        <tbody>
          {incident.changes.map(({ id, timeMs, component, kind, summary, diff = [] }, i) => {
            const chosen = component === focus.component && Math.abs(timeMs - focus.timeMs) < CHANGE_SLACK_MS;
            const aside = !inRange(focus, timeMs) || component !== (focus.component ?? component);
            const there = { ...at(pane, timeMs), component };
            return (
              <tr key={i} ref={chosen ? showChosen : null} class={classes(chosen && 'chosen', aside && 'muted')}>
                <td>
                  <a href={here(there)}>{clock(timeMs)}</a>
                </td>
                <td>
                  <a href={here({ ...there, ...NO_LINE_FILTERS, tab: 'metrics' })}>{component}</a>
                </td>
                <td>
                  <span class="chip">{kind}</span>
                </td>
                <td class="wraps">
                  {summary} <span class="muted">{id}</span>{' '}
                  {id !== undefined && id === truth?.label.change && <span class="chip cause">carried the fault</span>}
                  {id !== undefined && truth?.story?.bystanders.some(({ change }) => change === id) && (
                    <span class="chip">carried a bystander</span>
                  )}
                  <ul class="diff">
                    {diff.map((line, j) => (
                      <DiffLine key={j} line={line} />
                    ))}
                  </ul>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
