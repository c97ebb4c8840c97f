import { useEffect, useState } from 'preact/hooks';
import type { SiteData } from '../site-data.js';

/** Fetches one piece of the site's data. It comes as a script, since a page opened from disk may not `fetch`. */
export function load<K extends keyof SiteData>(kind: K, ...key: (string | number)[]): Promise<SiteData[K]> {
  const script = document.createElement('script');
  const path = `data/${[kind, ...key].join('/')}.js`;
  return new Promise<SiteData[K]>((resolve, reject) => {
    script.addEventListener('data', (event) => resolve((event as CustomEvent<SiteData[K]>).detail));
    script.addEventListener('problem', (event) => reject(new Error((event as CustomEvent<string>).detail)));
    for (const ending of ['load', 'error']) {
      script.addEventListener(ending, () => reject(new Error(`Could not load ${path}.`)));
    }
    script.src = path;
    document.head.append(script);
  }).finally(() => script.remove());
}

export interface Loaded<T> {
  value?: T;
  error?: Error;
  retry: () => void;
}

/** The result of `start` for `key`. A new `revision` starts it again, and the old value stays up meanwhile. */
export function useLoaded<T>(start: () => Promise<T> | undefined, key: string, revision?: string): Loaded<T> {
  const [state, setState] = useState<{ key?: string; value?: T; error?: Error }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    start()?.then(
      (value) => wanted && setState({ key, value }),
      (error: Error) => wanted && setState({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key, revision, tries]);
  return { ...(state.key === key && state), retry: () => setTries(tries + 1) };
}

/** Starts the work when it is first asked for, and again only if it failed. */
export function once<T>(start: () => Promise<T>): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () =>
    (started ??= start().catch((error) => {
      started = undefined;
      throw error;
    }));
}

/** The text of a gzipped file that was given in base64. */
export function unzip(base64: string): Promise<string> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text().catch(() => {
    throw new Error('A file of this case is damaged: it could not be unzipped.');
  });
}

export async function unzipLines<T>(base64: string): Promise<T[]> {
  const lines = (await unzip(base64)).split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}
