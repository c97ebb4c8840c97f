import { sum } from '../../contract/averages.js';
import type { Behaviour } from '../effects.js';
import type { RunningProcess } from '../service/process.js';
import type { Job } from '../service/role.js';
import type { Settings } from '../settings.js';
import type { Additions } from './additions.js';
import type { Refusal } from './definition.js';
import { RunningSubsystem } from './running-subsystem.js';

/** The catalog's own subsystems that one process has, in the order of their names. */
export class AddedParts {
  private readonly parts: RunningSubsystem[];

  constructor(process: RunningProcess<Settings>, { subsystems }: Additions) {
    this.parts = Object.entries(subsystems)
      .filter(([, { on }]) => on.some((kind) => kind === process.spec.kind))
      .map(([name, definition]) => new RunningSubsystem(process, name, definition));
  }

  *serve(job: Job): Behaviour<Refusal | null> {
    for (const part of this.parts) {
      const refusal = yield* part.serve(job);
      if (refusal) return refusal;
    }
    return null;
  }

  tick(): void {
    for (const part of this.parts) part.tick();
  }

  heldMb(): number {
    return sum(this.parts.map(({ heldMb }) => heldMb));
  }

  tallies(): Record<string, number> {
    return Object.assign({}, ...this.parts.map(({ tallies }) => tallies));
  }
}
