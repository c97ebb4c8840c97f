import type { Window } from '../../contract/spec.js';
import type { Dice } from '../dice.js';
import type { Timeline } from './scenario.js';

const WARM_UP_S = 10;
const LEAST_REMEDY_S = 180;
const MOST_LEAD_S = 300;
const YEAR_START_MS = Date.UTC(2025, 0, 1);
const YEAR_S = 365 * 86_400;

const us = (seconds: number) => Math.round(seconds * 1e6);

/** The window and the report. They are drawn once for a case, before its fault is looked at, so they tell nothing. */
export function drawFrame({ evidence_s, scrape_s, recovery_s }: Window, dice: Dice): Omit<Timeline, 'onsetUs'> {
  const startS = scrape_s * Math.ceil(WARM_UP_S / scrape_s);
  return {
    epochMs: YEAR_START_MS + 1000 * dice.integer(0, YEAR_S),
    windowStartUs: us(startS),
    reportedUs: us(startS + Math.round(evidence_s * dice.between(0.8, 0.97))),
    windowEndUs: us(startS + evidence_s),
    settledUs: us(startS + evidence_s + recovery_s / 2),
    endUs: us(startS + evidence_s + recovery_s),
  };
}

/** On a platform the evidence ends with the alert, and a remedy takes time: a rollback replaces every pod. */
export function alertedFrame(frame: Omit<Timeline, 'onsetUs'>): Omit<Timeline, 'onsetUs'> {
  const { windowEndUs } = frame;
  const recoveryUs = Math.max(us(LEAST_REMEDY_S), frame.endUs - windowEndUs);
  return {
    ...frame,
    earliestOnsetUs: windowEndUs - us(MOST_LEAD_S),
    reportedUs: windowEndUs,
    settledUs: windowEndUs + Math.round((2 * recoveryUs) / 3),
    endUs: windowEndUs + recoveryUs,
  };
}

/** A time at which trouble could begin: after the window's first quarter, and long enough before the report to be felt. */
export function drawOnsetUs(
  { windowStartUs, windowEndUs, reportedUs, earliestOnsetUs = 0 }: Omit<Timeline, 'onsetUs'>,
  dice: Dice,
): number {
  const windowUs = windowEndUs - windowStartUs;
  const leadUs = Math.min(0.45 * windowUs, us(100));
  return (
    1000 *
    Math.round(dice.between(Math.max(earliestOnsetUs, windowStartUs + 0.27 * windowUs), reportedUs - leadUs) / 1000)
  );
}
