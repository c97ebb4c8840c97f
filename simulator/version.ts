/** Stored with each generation. Released specs keep their evidence, and `verify --reproduce` needs this unchanged. */
export const SIMULATOR_VERSION = 2;
