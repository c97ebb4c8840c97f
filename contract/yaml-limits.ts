import { isAlias, isMap, isNode, isPair, isScalar, type Node } from 'yaml';

export const MAX_YAML_BYTES = 2 * 1024 * 1024;
const MAX_YAML_ALIASES = 1000;
const MAX_YAML_DEPTH = 64;

export const TOO_DEEP = `values are nested more than ${MAX_YAML_DEPTH} deep.`;

/**
 * Refuses, in one pass and before anything is expanded, a document that would be costly to read. The parser's own
 * guards miss aliases of empty lists and aliases inside their anchor, and compare every key with every other.
 */
export function checkYamlShape(root: unknown, refusal: (node: Node, message: string) => Error): void {
  const anchoredSizes = new Map<string, number | 'open'>();
  let aliases = 0;

  /** Roughly the bytes that the node would take with its aliases written out. */
  function sizeOf(node: unknown, depth: number): number {
    if (isPair(node)) return sizeOf(node.key, depth) + sizeOf(node.value, depth);
    if (!isNode(node)) return 0;
    if (depth > MAX_YAML_DEPTH) throw refusal(node, TOO_DEEP);
    if (isAlias(node)) {
      const size = anchoredSizes.get(node.source);
      if (size === undefined)
        throw refusal(node, `no &${node.source} comes before *${node.source}. If it is text, quote it.`);
      if (size === 'open') throw refusal(node, `*${node.source} is inside the value that it stands for.`);
      if (++aliases > MAX_YAML_ALIASES) throw refusal(node, `the file has more than ${MAX_YAML_ALIASES} aliases.`);
      return size;
    }
    if (node.anchor) anchoredSizes.set(node.anchor, 'open');
    if (isMap(node)) checkKeys(node.items.map(({ key }) => key));
    const children = isScalar(node) ? [] : node.items;
    let size = isScalar(node) ? Math.max(1, node.source?.length ?? 0) : 1;
    for (const child of children) size += sizeOf(child, depth + 1);
    if (size > MAX_YAML_BYTES)
      throw refusal(node, `aliases expand this value past the limit of ${MAX_YAML_BYTES} bytes.`);
    if (node.anchor) anchoredSizes.set(node.anchor, size);
    return size;
  }

  function checkKeys(keys: unknown[]): void {
    const seen = new Set<string>();
    for (const key of keys.filter(isNode)) {
      if (!isScalar(key)) throw refusal(key, 'a key must be plain text. If this is text with brackets, quote it.');
      const name = String(key.source ?? key.value);
      if (seen.has(name) && name !== '<<') throw refusal(key, `the key "${name}" is given twice. Keep one.`);
      seen.add(name);
    }
  }

  sizeOf(root, 0);
}
