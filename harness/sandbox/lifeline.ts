/**
 * The arguments with which /bin/sh starts a program that cannot outlive Faultbed. Descriptor 3 closes when Faultbed
 * ends, even by `kill -9` and even before the program has begun. `lastAct` is then run, and the process group killed.
 */
export function onLifeline(program: string[], lastAct = ':'): string[] {
  return ['-c', `( { read -r _ <&3; ${lastAct}; kill -KILL 0; } >/dev/null 2>&1 & ); exec "$@" 3<&-`, 'sh', ...program];
}
