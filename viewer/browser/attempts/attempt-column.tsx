import type { Postmortem } from '../../../harness/scoring/failures/postmortem.js';
import type { ShownAttempt } from '../../site-data.js';
import type { PaneProps } from '../case/incident.js';
import { dollars, duration, percent } from '../format.js';
import { Facts } from '../parts/facts.js';
import { Segments } from '../parts/filters.js';
import { Mark } from '../parts/mark.js';
import { RunFlags } from '../parts/run-flags.js';
import { numberParam, useRoute } from '../route.js';
import { useSite } from '../site.js';
import { AttemptPostmortem } from './attempt-postmortem.js';
import { Citations } from './citations.js';
import { LiveAttempt } from './live-attempt.js';
import { Transcript } from './transcript.js';

const MAX_RANKED = 5;

interface Props extends PaneProps {
  side: 'a' | 'b';
  run: number;
  attempts: ShownAttempt[];
  /** Present once revealed, for a case with a story. */
  postmortems: Postmortem[] | undefined;
}

export function AttemptColumn({ side, run, attempts, postmortems, ...pane }: Props) {
  const { incident, row, truth } = pane;
  const summary = useSite().runs[run];
  const wanted = numberParam(useRoute().params, `${side}-repeat`);
  const attempt = attempts.find(({ result }) => result.repeat === wanted) ?? attempts[0];
  if (!summary || !attempt) return <p class="empty">{summary?.name ?? 'That agent'} has not tried this case.</p>;

  const { repeat, cause_id, status, error, explanation, citations, ranked, confidence, usage, latency_ms } =
    attempt.result;
  const right = truth && row.answers[run]?.find((answer) => answer.repeat === repeat)?.right;
  const postmortem = postmortems?.find((one) => one.repeat === repeat);
  const answer = cause_id ?? `No answer: ${status}`;
  const repeats = attempts.map(({ result }): [string, string] => [String(result.repeat), `Try ${result.repeat + 1}`]);
  const whole = (n: number | undefined) => n?.toLocaleString('en');
  return (
    <article class="attempt" aria-label={summary.name}>
      <header>
        <h2>{summary.name}</h2>
        <RunFlags run={summary} />
        <span class="grow" />
        {repeats.length > 1 && <Segments param={`${side}-repeat`} value={String(repeat)} options={repeats} />}
      </header>
      <div class="answer">
        <p class="answer-id">
          {right === undefined ? answer : <Mark outcome={right ? 'right' : 'wrong'} text={answer} />}
        </p>
        {error && <pre class="problem">{error}</pre>}
        {explanation && <p class="said">{explanation}</p>}
        {citations && citations.length > 0 && <Citations incident={incident} citations={citations} />}
        <Facts
          inline
          facts={[
            ['Cost', dollars(usage?.cost_usd)],
            ['Time', duration(latency_ms)],
            ['Tokens in', whole(usage?.input_tokens)],
            ['Tokens out', whole(usage?.output_tokens)],
            ['Tool calls', whole(usage?.tool_calls)],
            ['Confidence', confidence !== undefined && percent(confidence, 0)],
            [
              'Then ranked',
              ranked
                ?.filter((id) => id !== cause_id)
                .slice(0, MAX_RANKED - 1)
                .join(', '),
            ],
          ]}
        />
      </div>
      {postmortem && <AttemptPostmortem postmortem={postmortem} />}
      {attempt.result.live && <LiveAttempt {...pane} outcome={attempt.result.live} />}
      <Transcript key={`${run}.${repeat}`} attempt={attempt} />
    </article>
  );
}
