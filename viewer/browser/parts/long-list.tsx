import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePlace } from '../arrival.js';
import { useSize } from './size.js';

const ROW_PX = 26;
const SPARE_ROWS = 8;
/** Browsers cap an element's height. Past this, a pixel of scrolling moves the rows by more than a pixel. */
const MAX_HEIGHT_PX = 15_000_000;

interface Props<T> {
  label: string;
  class: string;
  rows: readonly T[];
  /** The chosen row's position, or -1. */
  selected: number;
  onSelect: (row: T) => void;
  /** A row to bring to the top whenever it changes. With null, the list stays where it is. */
  top?: number | null;
  children: (row: T) => ComponentChildren;
}

/** A list of any length, of which only the rows in sight are in the page. */
export function LongList<T>({ label, class: kind, rows, selected, onSelect, top = 0, children }: Props<T>) {
  const box = useRef<HTMLDivElement>(null);
  const id = useId();
  const { height } = useSize(box);
  const [scrollPx, setScrollPx] = useState(0);
  const fullPx = rows.length * ROW_PX;
  const stretch = fullPx > MAX_HEIGHT_PX ? (fullPx - height) / (MAX_HEIGHT_PX - height) : 1;
  const offsetPx = Math.min(scrollPx * stretch, Math.max(0, fullPx - height));
  const first = Math.max(0, Math.floor(offsetPx / ROW_PX) - SPARE_ROWS);
  const inSight = Math.ceil(height / ROW_PX);

  const scrollTo = (px: number) => box.current?.scrollTo({ top: px / stretch });
  useLayoutEffect(() => {
    if (top !== null) scrollTo(top * ROW_PX);
  }, [top, rows]);
  useLayoutEffect(() => {
    if (selected < 0 || height === 0) return;
    const nowPx = (box.current?.scrollTop ?? 0) * stretch;
    if (selected * ROW_PX < nowPx) scrollTo(selected * ROW_PX);
    else if ((selected + 1) * ROW_PX > nowPx + height) scrollTo((selected + 1) * ROW_PX - height);
  }, [selected, height, rows]);
  usePlace(label, () => box.current, height > 0);

  function onKeyDown(event: KeyboardEvent) {
    const all = rows.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: inSight, PageUp: -inSight, Home: -all, End: all }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const from = selected < 0 ? Math.ceil(offsetPx / ROW_PX) - Math.sign(step) : selected;
    const row = rows[Math.max(0, Math.min(all - 1, event.key === 'End' ? all : from + step))];
    if (row !== undefined) onSelect(row);
  }

  return (
    <div
      ref={box}
      class={`long-list ${kind}`}
      role="listbox"
      aria-label={label}
      aria-activedescendant={selected < 0 ? undefined : `${id}-${selected}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={(event) => setScrollPx(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${Math.min(fullPx, MAX_HEIGHT_PX)}px` }}>
        <div style={{ transform: `translateY(${first * ROW_PX - offsetPx + offsetPx / stretch}px)` }}>
          {rows.slice(first, first + inSight + 2 * SPARE_ROWS).map((row, i) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys.
            <div
              key={first + i}
              id={`${id}-${first + i}`}
              role="option"
              aria-selected={first + i === selected}
              aria-posinset={first + i + 1}
              aria-setsize={rows.length}
              onClick={() => onSelect(row)}
            >
              {children(row)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
