import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { TranscriptEvent } from '../../../contract/attempt.js';
import type { ShownAttempt } from '../../site-data.js';
import { duration } from '../format.js';

const MAX_HINT_LETTERS = 200;

/** A step whose body enters the page only when opened, since a tool's replies can be long. */
function Folded(props: { kind: string; title: string; hint: string; open: boolean; children: ComponentChildren }) {
  const [opened, setOpened] = useState(props.open);
  return (
    <li class={props.kind}>
      <details open={opened} onToggle={(event) => setOpened(event.currentTarget.open)}>
        <summary>
          <b>{props.title}</b> <span class="muted">{props.hint.slice(0, MAX_HINT_LETTERS)}</span>
        </summary>
        {opened && props.children}
      </details>
    </li>
  );
}

function argumentsText(input: unknown): string {
  if (typeof input !== 'object' || input === null) return String(input ?? '');
  return Object.entries(input)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
}

function Step({ event, open }: { event: TranscriptEvent; open: boolean }) {
  if (event.type === 'tool') {
    const title = event.is_error ? `${event.name} (failed)` : event.name;
    return (
      <Folded
        kind={event.is_error ? 'tool failed' : 'tool'}
        title={title}
        hint={argumentsText(event.input)}
        open={open}
      >
        {event.input !== undefined && <pre class="muted">{JSON.stringify(event.input)}</pre>}
        <pre>{event.output}</pre>
      </Folded>
    );
  }
  if (event.type === 'note' || event.role === 'assistant') {
    return <li class={event.type === 'note' ? 'said muted' : 'said'}>{event.text}</li>;
  }
  return (
    <Folded kind="prompt" title={event.role === 'system' ? 'System prompt' : 'Prompt'} hint={event.text} open={open}>
      <pre>{event.text}</pre>
    </Folded>
  );
}

export function Transcript({ attempt: { transcript, output, stderr, retries } }: { attempt: ShownAttempt }) {
  const [open, setOpen] = useState(false);
  const raw = Object.entries({ 'Raw output': output, 'Standard error': stderr }).filter(([, text]) => text);
  if (transcript.length + raw.length + retries.length === 0) return <p class="muted">This agent left no transcript.</p>;
  return (
    <>
      <header>
        <h3 class="grow">Transcript</h3>
        <button type="button" onClick={() => setOpen(!open)}>
          {open ? 'Fold all' : 'Open all'}
        </button>
      </header>
      <ol class="transcript" key={open}>
        {retries.map(({ error, waited_ms }, i) => (
          <li key={`retry-${i}`} class="said muted">
            Tried again after {duration(waited_ms)}: {error}
          </li>
        ))}
        {transcript.map((event, i) => (
          <Step key={i} event={event} open={open} />
        ))}
        {raw.map(([title, text = '']) => (
          <Folded key={title} kind="prompt" title={title} hint={text} open={open}>
            <pre>{text}</pre>
          </Folded>
        ))}
      </ol>
    </>
  );
}
