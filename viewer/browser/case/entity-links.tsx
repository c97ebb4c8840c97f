import { here } from '../route.js';
import { NO_FILTERS } from './focus.js';

/** A name, with the ways to its other evidence at the time in focus. */
export function EntityLinks({ name }: { name: string }) {
  return (
    <span class="controls">
      {name}
      {['metrics', 'logs'].map((tab) => (
        <a key={tab} href={here({ ...NO_FILTERS, tab, component: name })} aria-label={`The ${tab} of ${name}`}>
          {tab}
        </a>
      ))}
    </span>
  );
}
