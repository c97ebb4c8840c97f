import type { replication } from '../subsystems/controller.js';
import type { losses } from '../subsystems/losses.js';
import type { Standing } from '../surroundings.js';
import type { Emit } from './driver.js';
import type { Pod } from './pod.js';
import type { ReplicaSet } from './replica-set.js';

/** A replica applies writes on one thread. */
export const USUAL_REPLAY_PER_S = 300;
const FAIL_OVER_AFTER_S = 20;
/** A primary that steps down in good health passes writes on to the next for long enough that every caller hears. */
const HANDOVER_S = 8;
const UNSENT_S = 2;

/** Which of a database's instances takes writes, and how far behind it each of the others is. */
export class Replication {
  primarySlot = 0;
  /** The writes made up to the end of each second. */
  private readonly written: number[] = [0];
  /** By slot: the writes applied, and the last second of which all have been. */
  private readonly progress: { applied: number; second: number }[];
  private unreadyS = 0;
  private handover = { slot: -1, leftS: 0 };

  constructor(
    private readonly set: ReplicaSet,
    private readonly emit: Emit<typeof replication & typeof losses>,
  ) {
    this.progress = Array.from({ length: set.wanted }, () => ({ applied: 0, second: 0 }));
  }

  get primary(): Pod | undefined {
    return this.set.pods.find(({ slot }) => slot === this.primarySlot);
  }

  tick(): void {
    const { written, primary } = this;
    const total = this.set.pods.reduce((sum, { usage }) => sum + usage.writes, written.at(-1) ?? 0);
    if (this.handover.leftS > 0) this.handover.leftS--;
    written.push(total);
    for (const pod of this.set.pods) {
      const own = this.progress[pod.slot];
      if (!own) continue;
      const perS = pod.ready ? (pod.settings.replayPerS ?? USUAL_REPLAY_PER_S) : 0;
      own.applied = pod === primary ? total : Math.min(total, own.applied + perS);
      while ((written[own.second + 1] ?? Number.POSITIVE_INFINITY) <= own.applied) own.second++;
    }
    this.unreadyS = primary?.ready ? 0 : this.unreadyS + 1;
    if (this.unreadyS >= FAIL_OVER_AFTER_S) this.failOver();
  }

  /** Promotes the replica that is least behind, if one is ready. */
  failOver(): void {
    const [next] = this.set.pods
      .filter(({ slot, ready }) => ready && slot !== this.primarySlot)
      .sort((a, b) => this.standingOf(a).lagS - this.standingOf(b).lagS);
    if (!next) return;
    // Replication is asynchronous, so what the next has not applied is gone, with the last moment's writes.
    const { written } = this;
    const safe = Math.min(this.progress[next.slot]?.applied ?? 0, written.at(-1 - UNSENT_S) ?? 0);
    this.emit(next, 'work.lost', { count: Math.max(0, (written.at(-1) ?? 0) - safe) });
    this.handover = { slot: this.primarySlot, leftS: this.primary?.ready ? HANDOVER_S : 0 };
    this.primarySlot = next.slot;
    this.unreadyS = 0;
    this.emit(next, 'database.promoted', {});
  }

  standingOf({ slot }: Pod): Standing {
    const primary = slot === this.primarySlot;
    return {
      primary,
      writable: primary || (slot === this.handover.slot && this.handover.leftS > 0),
      lagS: this.written.length - 1 - (this.progress[slot]?.second ?? 0),
    };
  }
}
