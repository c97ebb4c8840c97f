import type { Card, CardBlock } from '../../contract/card.js';

/** Keeps a maintainer's words from becoming links, HTML, headings or table cells. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>|&~]|(?<![a-z0-9])_|_(?![a-z0-9])|^[#+=-]/gi, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');
}

function blockText(block: CardBlock): string {
  const row = (cells: string[]) => `| ${cells.map(plain).join(' | ')} |`;
  switch (block.kind) {
    case 'text':
      return plain(block.text);
    case 'list':
      return block.items.map((item) => `- ${plain(item)}`).join('\n');
    case 'table':
      return [row(block.header), `|${'---|'.repeat(block.header.length)}`, ...block.rows.map(row)].join('\n');
    case 'commands':
      return ['```sh', ...block.lines, '```'].join('\n');
  }
}

export function cardMarkdown({ title, sections }: Card): string {
  const parts = sections.flatMap(({ heading, blocks }) => [`## ${heading}`, ...blocks.map(blockText)]);
  return `${[`# ${plain(title)}`, ...parts].join('\n\n')}\n`;
}
