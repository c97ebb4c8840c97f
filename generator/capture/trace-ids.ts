import { chance, mix, mixText, Purpose } from '../../simulator/draws.js';
import type { Scenario } from '../scenarios/scenario.js';

const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const hex = (word: number) =>
  `${BYTES[word >>> 24]}${BYTES[(word >>> 16) & 255]}${BYTES[(word >>> 8) & 255]}${BYTES[word & 255]}`;

/** Which of a scenario's traces reach the evidence, and the ids that they have there. */
export class TraceIds {
  private readonly key: number;
  private readonly share: number;
  private readonly badShare: number;
  private readonly onPlatform: boolean;
  private readonly ids = new Map<number, string>();

  constructor({ system, streamKey, traceShare, badTraceShare = 0, blindSpots }: Scenario) {
    this.key = mixText(0, `${streamKey}/ids`);
    this.onPlatform = system.platform !== undefined;
    this.share = Math.min(
      traceShare,
      ...blindSpots.flatMap((spot) => (spot.kind === 'sparse-traces' ? spot.share : [])),
    );
    this.badShare = this.share * Math.max(1, badTraceShare / traceShare);
  }

  /** While a run goes on, any trace may yet turn out bad. */
  sampled(trace: number, bad = true): boolean {
    return chance((this.key + trace) | 0, Purpose.Sampling, bad ? this.badShare : this.share);
  }

  traceId(trace: number): string {
    let id = this.ids.get(trace);
    if (id === undefined) {
      id = [0, 1, 2, 3].map((word) => hex(mix(mix(this.key, word), trace))).join('');
      this.ids.set(trace, id);
    }
    return id;
  }

  /** With no platform, the spans of a trace share the first half of their ids, which makes the file much smaller once zipped. */
  spanId(trace: number, id: number): string {
    const own = mix(this.key, id);
    return (this.onPlatform ? hex(mix(own, trace)) : this.traceId(trace).slice(-8)) + hex(own);
  }
}
