import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Overview } from '../site-data.js';
import { type Loaded, load, useLoaded } from './loading.js';

const FOLLOW_EVERY_MS = 1500;

export const SiteContext = createContext<Overview | undefined>(undefined);

export function useSite(): Overview {
  const site = useContext(SiteContext);
  if (!site) throw new Error('A view was drawn before the overview had loaded.');
  return site;
}

/** The overview, loaded again whenever the server says that a run has moved on. */
export function useOverview(): Loaded<Overview> & { offline: boolean } {
  const [revision, setRevision] = useState<string>();
  const [offline, setOffline] = useState(false);
  const overview = useLoaded(() => load('overview'), 'overview', revision);
  const served = overview.value?.revision;
  const [following, setFollowing] = useState(false);
  useEffect(() => setFollowing(following || served !== undefined), [served]);

  useEffect(() => {
    if (!following) return;
    let timer: number;
    async function poll() {
      const latest = await load('revision').catch(() => undefined);
      setOffline(latest === undefined);
      if (latest !== undefined && latest !== served) setRevision(latest);
      timer = window.setTimeout(poll, FOLLOW_EVERY_MS);
    }
    timer = window.setTimeout(poll, FOLLOW_EVERY_MS);
    return () => clearTimeout(timer);
  }, [following]);

  return { ...overview, offline };
}

export function useCases() {
  return useLoaded(() => load('cases'), 'cases', useSite().revision);
}
