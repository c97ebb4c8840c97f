import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useSize } from '../parts/size.js';

const MAX_FITTED_SCALE = 1.15;
/** Names are 9 px high at this scale. A drawing that would have to be smaller starts zoomed in. */
const MIN_STARTING_SCALE = 0.75;
const MAX_SCALE = 2;
const ZOOM_STEP = 1.6;

interface Props {
  label: string;
  width: number;
  height: number;
  /** A point to keep in the middle when zoomed in. */
  focus: { x: number; y: number } | undefined;
  children: ComponentChildren;
}

/** A drawing that starts fitted to its box, if it can be read so. It pans by scrolling, so keys, wheels and fingers all work. */
export function PanZoom({ label, width, height, focus, children }: Props) {
  const box = useRef<HTMLElement>(null);
  const size = useSize(box);
  const [chosenZoom, setZoom] = useState<number>();
  const fitted = Math.min(MAX_FITTED_SCALE, (size.width - 1) / width, (size.height - 1) / height);
  const zoom = chosenZoom ?? (fitted > 0 ? Math.max(1, MIN_STARTING_SCALE / fitted) : 1);
  const scale = Math.max(0, fitted * zoom);
  const centre = useRef({ x: width / 2, y: height / 2 });

  useLayoutEffect(() => {
    if (focus) centre.current = focus;
  }, [focus]);
  useLayoutEffect(() => {
    const { x, y } = centre.current;
    box.current?.scrollTo(x * scale - size.width / 2, y * scale - size.height / 2);
  }, [scale, focus, size.height]);

  const zoomBy = (factor: number) => setZoom(Math.max(1, Math.min(MAX_SCALE / fitted, zoom * factor)));

  return (
    <div class="pan-zoom">
      <section
        ref={box}
        aria-label={label}
        class={zoom > 1 ? 'zoomed' : undefined}
        onScroll={({ currentTarget: { scrollLeft, scrollTop } }) => {
          if (zoom > 1)
            centre.current = { x: (scrollLeft + size.width / 2) / scale, y: (scrollTop + size.height / 2) / scale };
        }}
        onPointerMove={(event) => {
          if (event.buttons === 1 && event.pointerType === 'mouse')
            box.current?.scrollBy(-event.movementX, -event.movementY);
        }}
        onWheel={(event) => {
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15);
        }}
      >
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: the section around it has the label. */}
        <svg width={width * scale} height={height * scale} viewBox={`0 0 ${width} ${height}`}>
          {children}
        </svg>
      </section>
      <span class="segments">
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" disabled={zoom === 1} onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
      </span>
    </div>
  );
}
