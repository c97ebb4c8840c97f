/**
 * Suits the garbage collector to work that builds a large case, drops it, and builds the next. By default V8 lets
 * each thread's heap grow to four times what is alive, puts short-lived requests straight into the old heap, and
 * shares each small collection among cores that other workers are using. The settings hold for the whole process,
 * so the commands make them and the API does not.
 */
export async function tuneHeapForCases(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--heap-growing-percent=100');
  setFlagsFromString('--no-allocation-site-pretenuring');
  setFlagsFromString('--no-parallel-scavenge');
  // A larger young heap lets more of a run's requests end before they are copied.
  setFlagsFromString('--max-semi-space-size=32');
}
