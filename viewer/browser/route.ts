import { useLayoutEffect, useState } from 'preact/hooks';

/** All that a view shows follows from the address's fragment, so every view has a link, on any host or none. */
export interface Route {
  path: string;
  params: URLSearchParams;
  /** Names the entry of the history, which Back and Forward return to. */
  entry: number;
}
export type Params = Record<string, string | number | null | undefined>;

/** Browsers ration changes to the history, and a slider makes dozens a second. */
const ADDRESS_DELAY_MS = 120;

function readAddress(): Route {
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '');
  return { path, params: new URLSearchParams(query.join('?')), entry: history.state };
}

let current = readAddress();
let pendingWrite: number | undefined;
const listeners = new Set<(route: Route) => void>();

function announce(route: Route): void {
  current = route;
  for (const listener of listeners) listener(route);
}

function arrive(): void {
  clearTimeout(pendingWrite);
  dispatchEvent(new Event('leaving'));
  const route = readAddress();
  if (route.path !== current.path) scrollTo(0, 0);
  announce(route);
}

function writeAddress(): void {
  // The reader may just have left, and the address of another entry is not ours to change.
  if (history.state === current.entry) history.replaceState(current.entry, '', here({}));
}

history.scrollRestoration = 'manual';
addEventListener('popstate', arrive);

// A browser tells of a followed link only later, when a replay may have overwritten it. It also drops the focus.
addEventListener('click', (event) => {
  const address = (event.target as Element).closest('a[href^="#"]')?.getAttribute('href');
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (address === here({})) return;
  writeAddress();
  history.pushState(null, '', address);
  arrive();
});

export function link(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value !== null && value !== undefined && value !== '');
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return `#/${path}${query && `?${query}`}`;
}

/** A link to this view with some parameters changed; null removes one. */
export function here(changes: Params): string {
  return link(current.path, { ...Object.fromEntries(current.params), ...changes });
}

/** Changes this view's parameters, with no new entry in the history. */
export function adjust(changes: Params): void {
  announce({ ...current, params: new URLSearchParams(here(changes).split('?')[1]) });
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

export function useRoute(): Route {
  const [, setRoute] = useState(current);
  useLayoutEffect(() => {
    listeners.add(setRoute);
    setRoute(current);
    return () => void listeners.delete(setRoute);
  }, []);
  return current;
}

export function numberParam(params: URLSearchParams, name: string): number | undefined {
  const value = Number.parseFloat(params.get(name) ?? '');
  return Number.isFinite(value) ? value : undefined;
}
