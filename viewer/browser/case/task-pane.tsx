import { clock, count, duration, percent } from '../format.js';
import { Facts } from '../parts/facts.js';
import type { PaneProps } from './incident.js';

export function TaskPane({ incident: { task, startMs, endMs, reportedMs } }: PaneProps) {
  const objectives = task.objectives.map(({ journey, latency_ms, target }) => (
    <div key={journey}>
      <b>{journey}</b>: {percent(target)} of requests succeed within {duration(latency_ms)}
    </div>
  ));
  return (
    <div class="scrolls prose">
      <p>{task.prompt}</p>
      <Facts
        facts={[
          ['Window', `${task.window.start.slice(0, 10)}, ${clock(startMs)} to ${clock(endMs)} UTC`],
          ['Alert', task.alert?.text],
          ['Reported at', clock(reportedMs)],
          ['Objectives', objectives.length > 0 ? objectives : 'Not known'],
          ['Not recorded', task.missing_signals?.join(', ')],
          ['Notes', task.notes?.map((note) => <p key={note}>{note}</p>)],
          ['Answers allowed', count(task.allowed_causes.length, 'cause')],
        ]}
      />
      {task.faults.length > 0 && <h3>Faults</h3>}
      <Facts facts={task.faults.map(({ id, description, blame }) => [id, `${description} To blame: ${blame}`])} />
    </div>
  );
}
