import type { ComponentChildren } from 'preact';
import type { Loaded } from '../loading.js';

export function Failure({ data: { error, retry } }: { data: Loaded<unknown> }) {
  return error ? (
    <p class="empty problem" role="alert">
      {error.message}{' '}
      <button type="button" onClick={retry}>
        Try again
      </button>
    </p>
  ) : null;
}

export function Await<T>({ data, children }: { data: Loaded<T>; children: (value: T) => ComponentChildren }) {
  if (data.error) return <Failure data={data} />;
  if (data.value !== undefined) return <>{children(data.value)}</>;
  return (
    <p class="empty loading" role="status">
      Loading…
    </p>
  );
}
