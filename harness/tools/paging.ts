import type { Listing } from './tool.js';

export const MAX_REPLY_CHARS = 8000;
const MAX_LINE_CHARS = 1500;
/** Room for the remarks that follow a page. */
const FOOTER_CHARS = 200;

/** One line of bounded length. Evidence can hold line breaks, which would pass for lines of the reply. */
export function clip(line: string, maxChars = MAX_LINE_CHARS): string {
  const kept = line
    .slice(0, maxChars)
    .replace(/\r?\n|\r/g, '⏎')
    .replace(/[\uD800-\uDBFF]$/, '');
  return line.length > maxChars ? `${kept}… [${line.length - maxChars} characters cut]` : kept;
}

/** As many of the lines, from the first, as fit. */
export function fitting(lines: readonly string[], maxChars: number, maxLineChars?: number): string[] {
  const shown: string[] = [];
  let room = maxChars;
  for (const line of lines) {
    const clipped = clip(line, maxLineChars);
    room -= clipped.length + 1;
    if (room < 0) break;
    shown.push(clipped);
  }
  return shown;
}

export function page({ heading, lines }: Listing, offset: number): string {
  const top = clip(heading);
  const shown = fitting(lines.slice(offset), MAX_REPLY_CHARS - FOOTER_CHARS - top.length);
  const end = offset + shown.length;
  const parts = [top, ...shown];
  if (lines.length === 0) parts.push('[Nothing found.]');
  else if (shown.length === 0) parts.push(`[There are only ${lines.length} lines.]`);
  else if (end < lines.length)
    parts.push(`[Lines ${offset + 1}-${end} of ${lines.length}. For the rest, use offset=${end}.]`);
  return parts.join('\n');
}
