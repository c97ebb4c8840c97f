import type { ComponentChildren } from 'preact';
import type { Loaded } from '../loading.js';

export function Await<T>({ data, children }: { data: Loaded<T>; children: (value: T) => ComponentChildren }) {
  if (data.error) {
    return (
      <p class="empty problem" role="alert">
        {data.error.message}
      </p>
    );
  }
  if (data.value !== undefined) return <>{children(data.value)}</>;
  return (
    <p class="empty loading" role="status">
      Loading…
    </p>
  );
}
