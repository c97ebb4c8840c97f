// A module agent. It looks for a resource that has run out, and otherwise answers "none".
//
//   faultbed run testbed --agent saturation.ts --out run
import { defineAgent } from 'faultbed';

const RULES = [
  { metric: 'cpu_throttled_ratio', fault: 'cpu-throttling', rise: 0.3 },
  { metric: 'memory_mb', fault: 'memory-leak', rise: 40 },
  { metric: 'gc_pause_ms_per_s', fault: 'gc-pauses', rise: 100 },
  { metric: 'disk_used_ratio', fault: 'disk-full', rise: 0.1 },
];

export default defineAgent({
  name: 'saturation',
  version: '1.0.0',
  usesCatalog: true,

  diagnose({ task, metrics, callTool }) {
    for (const { metric, fault, rise } of RULES) {
      const column = metrics.columns.indexOf(metric);
      const firstValues = new Map<string, number>();
      for (const { component, instance, time, values } of metrics.rows) {
        const value = values[column];
        if (value == null) continue;
        const first = firstValues.get(instance) ?? value;
        firstValues.set(instance, first);
        const cause_id = `${component}/${fault}`;
        if (value - first < rise || !task.allowed_causes.includes(cause_id)) continue;
        // The tools are those of the model agent, and each call goes into the transcript.
        const series = callTool('query_metrics', { component, instance, metric });
        return {
          cause_id,
          explanation: `${metric} rose at ${time}.\n${series}`,
          citations: [{ kind: 'metric', component, instance, metric, from: time }],
        };
      }
    }
    return 'none';
  },
});
