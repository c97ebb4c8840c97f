import { useEffect, useState } from 'preact/hooks';

export type Theme = 'light' | 'dark';

const STORAGE_KEY = 'faultbed-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function chosenTheme(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    // A sandboxed frame, such as a CI service's preview, has no storage.
    return null;
  }
}

function apply(theme: string | null): void {
  document.documentElement.dataset.theme = theme ?? (systemIsDark.matches ? 'dark' : 'light');
  dispatchEvent(new Event('themechange'));
}

apply(chosenTheme());
systemIsDark.addEventListener('change', () => apply(chosenTheme()));

export function chooseTheme(theme: Theme): void {
  apply(theme);
  localStorage.setItem(STORAGE_KEY, theme);
}

export function useTheme(): Theme {
  const read = () => document.documentElement.dataset.theme as Theme;
  const [theme, setTheme] = useState(read);
  useEffect(() => {
    const update = () => setTheme(read());
    addEventListener('themechange', update);
    return () => removeEventListener('themechange', update);
  }, []);
  return theme;
}

/** A colour of the style sheet, for a canvas, which cannot use variables. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export const SERIES_COLOURS = 6;

export function seriesColour(index: number): string {
  return `series-${index}`;
}
