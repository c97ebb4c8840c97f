const USUAL_SERIES = 800;
const MS_A_SERIES = 0.005;
const KB_A_SERIES = 0.2;

/**
 * The metrics library inside a service. Each request looks through its series, and only a restart forgets any.
 * @type {import('faultbed').Subsystem}
 */
export default {
  on: ['service', 'gateway'],
  settings: { seriesPerRequest: { healthy: 0.05, combine: 'add' } },
  metrics: { series: { unit: 'count', meaning: "Time series held by the process's metrics library." } },
  events: {
    exported: { level: 'info', text: 'exported {series} series', params: { series: 'number' } },
    slow_update: { level: 'warn', text: 'recording a measurement took {ms} ms', params: { ms: 'number' } },
  },
  start(process) {
    let series = USUAL_SERIES;
    return {
      *serve(request) {
        series += process.settings.seriesPerRequest;
        const ms = Math.round(series * MS_A_SERIES);
        yield* request.wait(ms);
        if (ms > 50 && request.random('sampled') < 0.1) request.emit('slow_update', { ms });
      },
      tick() {
        process.gauge('series', series);
        process.holdMemory((series * KB_A_SERIES) / 1024);
        if (process.random('export') < 1 / 60) process.emit('exported', { series: Math.round(series) });
      },
    };
  },
};
