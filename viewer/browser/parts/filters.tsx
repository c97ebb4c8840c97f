import { adjust, type Params, useRoute } from '../route.js';

export type Option = string | [value: string, text: string];

interface ChoiceProps {
  param: string;
  label: string;
  options: readonly Option[];
  /** What no choice is called. Without it, there is always a choice. */
  any?: string;
  value?: string | undefined;
  /** Parameters that a new choice makes stale. */
  clears?: Params;
}

/** A drop-down that is bound to a parameter of the address. */
export function Choice({ param, label, options, any, value, clears }: ChoiceProps) {
  const { params } = useRoute();
  const chosen = value ?? params.get(param) ?? '';
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  if (chosen && !pairs.some(([known]) => known === chosen)) pairs.push([chosen, chosen]);
  return (
    <select
      aria-label={label}
      class={any && chosen ? 'set' : undefined}
      value={chosen}
      onChange={(event) => adjust({ ...clears, [param]: event.currentTarget.value })}
    >
      {any && <option value="">{any}</option>}
      {pairs.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Search({ param, label, clears }: { param: string; label: string; clears?: Params }) {
  const { params } = useRoute();
  return (
    <input
      type="search"
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={label}
      value={params.get(param) ?? ''}
      onInput={(event) => adjust({ ...clears, [param]: event.currentTarget.value })}
    />
  );
}

export function Toggle({ param, label }: { param: string; label: string }) {
  const { params } = useRoute();
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={params.has(param)}
        onChange={(event) => adjust({ [param]: event.currentTarget.checked ? 1 : null })}
      />
      {label}
    </label>
  );
}

export function Segments({ param, value, options }: { param: string; value: string; options: [string, string][] }) {
  return (
    <span class="segments">
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => adjust({ [param]: option })}>
          {text}
        </button>
      ))}
    </span>
  );
}

/** A filter that came from a link and has no control of its own. */
export function FilterChip({ text, clears }: { text: string; clears: Params }) {
  return (
    <button type="button" class="chip set" aria-label={`Remove the filter: ${text}`} onClick={() => adjust(clears)}>
      {text} ×
    </button>
  );
}
