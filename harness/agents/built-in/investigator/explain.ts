import type { Answer, Citation } from '../../../../contract/answer.js';
import { percent } from '../../../../contract/percent.js';
import type { Hypothesis } from './weigh.js';

/** The longest stretch with no number in it, which the other lines of its kind have too. */
const wording = (message: string) =>
  message
    .split(/\d+/)
    .reduce((a, b) => (b.length > a.length ? b : a))
    .trim();

export function explain({ suspect, reading }: Hypothesis): Pick<Answer, 'explanation' | 'citations'> {
  const { name, findings } = suspect;
  const { incident, trails, complaints } = findings;
  const from = new Date(incident.onsetMs).toISOString();
  const sentences = incident.breaches
    .slice(0, 1)
    .map(
      ({ objective, badRequests, requests }) =>
        `From ${from}, about ${percent(badRequests / requests, 0)} of ${objective.journey} requests were slow or failed.`,
    );
  const citations: Citation[] = [];

  const ending = trails.filter(({ caller, callee }) => callee === name || caller === name);
  const example = ending[ending.length >> 1];
  if (example) {
    sentences.push(
      `Of ${trails.length} traced bad requests, ${ending.length} lead to ${name} or to a call that it made.`,
    );
    citations.push({ kind: 'span', trace_id: example.trace_id, span_id: example.span_id });
  }
  sentences.push(reading ? `The best fit is that ${name} ${reading.shows}.` : `No known fault fits ${name} better.`);

  const metric = reading?.metric;
  if (metric && suspect.vitals.instances(metric).length > 0) {
    const [before, during] = [suspect.vitals.before(metric), suspect.vitals.during(metric)].map((value) =>
      Number(value.toPrecision(3)),
    );
    sentences.push(`Its ${metric} went from ${before} to ${during}.`);
    citations.push({ kind: 'metric', component: name, metric, from });
  }
  const [loudest] = complaints
    .filter(({ component, peer, example }) => (component === name || peer === name) && reading?.words?.test(example))
    .sort((a, b) => b.weight - a.weight);
  if (loudest) {
    sentences.push(`${loudest.component} logs "${loudest.example}".`);
    citations.push({ kind: 'log', component: loudest.component, contains: wording(loudest.example), from });
  }
  const change = reading?.follows && suspect.lastChange(reading.follows);
  if (change) {
    sentences.push(`It was changed at ${change.time}: "${change.summary}".`);
    citations.push({ kind: 'change', component: name, time: change.time });
  }
  return { explanation: sentences.join(' '), citations };
}
