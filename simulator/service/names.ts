import { instancesOf, type System, splitEndpoint } from '../../contract/system.js';

/** V8 keeps one copy of each text that has been a key. Every call looks names up, and equal copies cost a comparison. */
const interned = (text: string) => Object.keys({ [text]: true })[0] as string;

export function addressesOf(system: System, component: string): string[] {
  return instancesOf(system, component).map(interned);
}

export function destinationOf(endpoint: string): { peer: string; operation: string } {
  const [peer, operation] = splitEndpoint(endpoint);
  return { peer: interned(peer), operation: interned(operation) };
}
