import { useLayoutEffect } from 'preact/hooks';
import { useRoute } from './route.js';

/** How far each list was scrolled, by entry of the history. */
const places = new Map<string, number>();

/** Scrolls an element back to where it was when the reader last left this entry of the history. */
export function usePlace(name: string, element: () => Element | null, ready = true): void {
  const key = `${useRoute().entry} ${name}`;
  useLayoutEffect(() => {
    if (!ready) return;
    const top = places.get(key);
    if (top !== undefined) element()?.scrollTo({ top });
    const keep = () => places.set(key, element()?.scrollTop ?? 0);
    addEventListener('leaving', keep);
    return () => removeEventListener('leaving', keep);
  }, [key, ready]);
}

let focused: Element | undefined;
addEventListener('focusin', ({ target }) => {
  focused = target as Element;
});

/** Where the focused control has gone, its like takes the focus, or else the open tab or the heading. */
function keepFocus(): void {
  if (!focused || focused.isConnected) return;
  const label = CSS.escape(focused.getAttribute('aria-label') ?? '');
  const heading = document.querySelector('h1');
  if (heading) heading.tabIndex = -1;
  for (const selector of [`[aria-label="${label}"]`, '.tabs [aria-current]', 'h1']) {
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }
}

/** Keeps the reader's place and keyboard focus on a page, from when its content is `ready`. */
export function usePage(ready = true): void {
  usePlace('page', () => document.scrollingElement, ready);
  useLayoutEffect(keepFocus);
}
