import type { ComponentChildren } from 'preact';

export type Fact = [name: string, value: ComponentChildren];

/** Named values. Those with no value are left out. */
export function Facts({ facts, inline }: { facts: Fact[]; inline?: boolean }) {
  return (
    <dl class={inline ? 'facts inline' : 'facts'}>
      {facts
        .filter(([, value]) => value !== undefined && value !== null && value !== false && value !== '')
        .map(([name, value], i) => (
          <div key={i}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A text of several lines, such as a stack trace, keeps them. */
export function factsOf(values: object | undefined): Fact[] {
  return Object.entries(values ?? {}).map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return [name, text.includes('\n') ? <pre key={name}>{text}</pre> : text];
  });
}
