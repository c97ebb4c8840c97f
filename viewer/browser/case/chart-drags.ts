import type uPlot from 'uplot';
import type { Range } from './incident.js';

/** A hand moves this much in a click. */
const MIN_DRAG_PX = 5;

/** Tells of a click on a chart, or of a drag across it for as long as that goes on. */
export function watchDrags(
  plot: uPlot,
  { onClick, onDrag }: { onClick: (timeMs: number) => void; onDrag: (range: Range) => void },
): void {
  const { over } = plot;
  const timeAt = (px: number) =>
    plot.posToVal(Math.max(0, Math.min(over.clientWidth, px - over.getBoundingClientRect().left)), 'x');
  let press: { px: number; dragged: boolean } | undefined;
  over.addEventListener('pointerdown', ({ button, clientX, pointerId }) => {
    if (button !== 0) return;
    press = { px: clientX, dragged: false };
    over.setPointerCapture(pointerId);
  });
  over.addEventListener('pointermove', ({ clientX }) => {
    if (!press) return;
    press.dragged ||= Math.abs(clientX - press.px) >= MIN_DRAG_PX;
    if (press.dragged) onDrag([timeAt(Math.min(press.px, clientX)), timeAt(Math.max(press.px, clientX))]);
  });
  over.addEventListener('pointerup', ({ clientX }) => {
    if (press && !press.dragged) onClick(timeAt(clientX));
  });
  over.addEventListener('lostpointercapture', () => {
    press = undefined;
  });
}
