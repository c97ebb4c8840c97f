/** Stored with each generation. Released specs keep their evidence, and `verify --reproduce` needs this unchanged. */
export const SIMULATOR_VERSION = 2;

/** The same for cases on a platform. */
export const PLATFORM_VERSION = 6;
