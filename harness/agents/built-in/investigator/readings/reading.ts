import type { MetricName } from '../../../../../contract/metrics.js';
import type { Change } from '../../../../../contract/telemetry.js';
import type { Suspect } from '../suspect.js';

/** How the investigator reads one fault's description in task.json. */
export interface Reading {
  /** From 0 to 1: how well this fault, in this component, would explain the bad requests. */
  fit(suspect: Suspect): number;
  /** What a good fit means, for the explanation. */
  shows: string;
  /** The component's metric that shows it, if one does. */
  metric?: MetricName;
  /** The words of the log lines that show it, if any do. */
  words?: RegExp;
  /** The kind of change that brings this fault, if one does. */
  follows?: Change['kind'];
}

/** By fault id. */
export type Readings = Record<string, Reading>;
