import { useEffect, useState } from 'preact/hooks';

/** All that a view shows follows from the address's fragment, so every view has a link, on any host or none. */
export interface Route {
  path: string;
  params: URLSearchParams;
}
export type Params = Record<string, string | number | null | undefined>;

/** Browsers ration changes to the history, and a slider makes dozens a second. */
const ADDRESS_DELAY_MS = 120;

function readAddress(): Route {
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  return { path, params: new URLSearchParams(query.join('?')) };
}

let current = readAddress();
let pendingWrite: number | undefined;
const listeners = new Set<(route: Route) => void>();

function announce(route: Route): void {
  current = route;
  for (const listener of listeners) listener(route);
}

addEventListener('hashchange', () => {
  clearTimeout(pendingWrite);
  announce(readAddress());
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
  const address = here(changes);
  announce({ path: current.path, params: new URLSearchParams(address.split('?')[1]) });
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS);
}

export function useRoute(): Route {
  const [, setRoute] = useState(current);
  useEffect(() => {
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
