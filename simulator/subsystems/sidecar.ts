import { z } from 'zod';
import { limit, type SettingsOf } from '../subsystem.js';

export const sidecar = {
  settings: {
    sidecarCrashEveryS: limit(
      z.number().min(1),
      "The sidecar that exports the instance's metrics crashes this often. Scrapes fail, and the platform counts its restarts as the instance's. Requests do not pass through it.",
    ),
  },
  events: {},
};

/** The exporter of an instance's metrics. It is no process: whoever scrapes the instance keeps its state. */
export class Sidecar {
  restarts = 0;
  private trouble: { everyUs: number; nextCrashUs: number; untilUs: number } | null = null;

  configure(nowUs: number, { sidecarCrashEveryS }: SettingsOf<typeof sidecar>): void {
    const crashing = this.trouble && this.trouble.untilUs > nowUs ? this.trouble : null;
    if (sidecarCrashEveryS) {
      const nextCrashUs = crashing?.nextCrashUs ?? nowUs;
      this.trouble = { everyUs: 1e6 * sidecarCrashEveryS, nextCrashUs, untilUs: Number.POSITIVE_INFINITY };
    } else if (crashing) crashing.untilUs = nowUs;
  }

  /** Counts its crashes up to a scrape, and says whether it passes that scrape on. */
  answers(timeUs: number): boolean {
    const { trouble } = this;
    if (!trouble || timeUs > trouble.untilUs) return true;
    for (; trouble.nextCrashUs <= timeUs; trouble.nextCrashUs += trouble.everyUs) this.restarts++;
    return false;
  }
}
