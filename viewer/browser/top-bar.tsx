import { link } from './route.js';
import { useSite } from './site.js';
import { chooseTheme, useTheme } from './theme.js';

const PAGES = { leaderboard: 'Leaderboard', cases: 'Cases', testbed: 'Testbed' };

function Progress({ offline }: { offline: boolean }) {
  const { runs } = useSite();
  const [done, planned] = [runs.reduce((n, run) => n + run.done, 0), runs.reduce((n, run) => n + run.planned, 0)];
  if (!offline && done >= planned) return null;
  const going = !offline && runs.some((run) => run.done < run.planned && !run.stopped);
  return (
    <span class={going ? 'chip set' : 'chip warn'} role="status">
      {offline ? 'The server has stopped' : `${going ? 'Following' : 'Stopped'}: ${done} of ${planned} attempts`}
    </span>
  );
}

export function TopBar({ page, offline }: { page: string; offline: boolean }) {
  const { name, version, revealed, revision } = useSite();
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <header class="top-bar">
      <a class="brand" href={link('')}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M2 5h11l-2 5H2zm0 7h8l-2 5H2z" fill="var(--accent)" />
          <path d="M14 9h8v5H12zm-3 7h11v5H9z" fill="var(--failing)" />
        </svg>
        Faultbed
      </a>
      <nav aria-label="Views">
        {Object.entries(PAGES).map(([path, title]) => (
          <a key={path} href={link(path)} aria-current={path === page ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <span class="grow" />
      {revision !== undefined && <Progress offline={offline} />}
      {revealed && (
        <span class="chip warn" title="Made with --reveal. Share it only with those who may see the labels.">
          Holds test labels
        </span>
      )}
      <span class="muted testbed-name">
        {name} {version}
      </span>
      <button type="button" class="icon" aria-label={`Use the ${other} theme`} onClick={() => chooseTheme(other)}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.4" />
          <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}
