import type { ComponentChildren } from 'preact';

export type Fact = [name: string, value: ComponentChildren];

/** Named values. Those with no value are left out. */
export function Facts({ facts, inline }: { facts: Fact[]; inline?: boolean }) {
  return (
    <dl class={inline ? 'facts inline' : 'facts'}>
      {facts
        .filter(([, value]) => value !== undefined && value !== null && value !== false && value !== '')
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function factsOf(values: Record<string, unknown> | undefined): Fact[] {
  return Object.entries(values ?? {}).map(([name, value]) => [
    name,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
}
