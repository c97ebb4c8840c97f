import type { Difficulty } from '../../contract/label.js';

export type Range = [number, number];

export interface Structure {
  loudDecoys: Range;
  quietDecoys: Range;
  changesNearOnset: Range;
  blindSpotChance: number;
  /** The chance of touching only one replica, operation or peer, where the fault allows it. */
  partialChance: number;
  anyOnset: boolean;
  /** The part of each parameter's range that is used. A harsh fault exhausts its callers, which then grow loud. */
  harshness: Range;
}

/** What each difficulty means. It is fixed here, before any agent runs. */
export const STRUCTURE: Record<Difficulty, Structure> = {
  easy: {
    loudDecoys: [0, 0],
    quietDecoys: [0, 1],
    changesNearOnset: [0, 0],
    blindSpotChance: 0,
    partialChance: 0,
    anyOnset: false,
    harshness: [0, 0.7],
  },
  medium: {
    loudDecoys: [2, 3],
    quietDecoys: [0, 1],
    changesNearOnset: [1, 2],
    blindSpotChance: 0.3,
    partialChance: 0.3,
    anyOnset: true,
    harshness: [0, 1],
  },
  hard: {
    loudDecoys: [6, 7],
    quietDecoys: [1, 2],
    changesNearOnset: [2, 4],
    blindSpotChance: 1,
    partialChance: 0.6,
    anyOnset: true,
    harshness: [0.5, 1],
  },
};
