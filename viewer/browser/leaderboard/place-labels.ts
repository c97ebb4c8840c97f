const LINE_PX = 13;
const LETTER_PX = 6.3;
const POINT_PX = 6;
const MAX_SHIFT_PX = 80;

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const within = (a: Box, b: Box) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

/** A box for each point's name: beside the point, and moved as little as clears the points and the other names. */
export function placeLabels(spots: { x: number; y: number; name: string }[], area: Box): Box[] {
  const taken = spots.map(({ x, y }) => ({
    left: x - POINT_PX,
    right: x + POINT_PX,
    top: y - POINT_PX,
    bottom: y + POINT_PX,
  }));
  return spots.map(({ x, y, name }) => {
    const length = name.length * LETTER_PX;
    const at = (left: number, shift: number) => ({
      left,
      right: left + length,
      top: y + shift - LINE_PX / 2,
      bottom: y + shift + LINE_PX / 2,
    });
    const sides = [x + POINT_PX + 3, x - POINT_PX - 3 - length];
    const shifts = Array.from({ length: MAX_SHIFT_PX }, (_, i) => (i % 2 ? i : -i));
    const tries = shifts.flatMap((shift) => sides.map((left) => at(left, shift)));
    const box = tries.find((one) => within(one, area) && !taken.some((other) => overlap(one, other))) ?? at(x, 0);
    taken.push(box);
    return box;
  });
}
