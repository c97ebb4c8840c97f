/** Raise this with any change to the simulator, the mechanisms or the draws that gives other evidence for one seed. */
export const SIMULATOR_VERSION = 2;
