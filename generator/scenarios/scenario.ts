import type { DecoyKind } from '../../contract/generation.js';
import type { Difficulty } from '../../contract/label.js';
import type { Stack } from '../../contract/stack.js';
import type { System } from '../../contract/system.js';
import type { Objective } from '../../contract/task.js';
import type { Change } from '../../contract/telemetry.js';
import type { Injection } from '../../faults/injection.js';
import type { Reaction } from '../../faults/reaction.js';
import type { Additions } from '../../simulator/added/additions.js';
import type { SettingsPatch } from '../../simulator/settings.js';
import type { Stage, Workload } from '../../simulator/stage.js';

/** Times in microseconds since the run began, in order. */
export interface Timeline {
  /** The calendar time of the run's start. */
  epochMs: number;
  windowStartUs: number;
  /** On a platform, where an alert fires within minutes: no trouble begins before this. */
  earliestOnsetUs?: number;
  /** With no fault, where one would have begun. */
  onsetUs: number;
  reportedUs: number;
  /** The evidence ends here, and the fault is then removed. */
  windowEndUs: number;
  /** Recovery is judged from here to the end. */
  settledUs: number;
  endUs: number;
}

/** Something harmless, which the control has too. A surge or a crawler is in the workload and has no settings. */
export interface Decoy {
  kind: DecoyKind;
  component: string | null;
  fromUs: number;
  toUs: number;
  settings: SettingsPatch | null;
}

export type BlindSpot =
  | { kind: 'sparse-traces'; share: number }
  | { kind: 'no-logs' | 'no-spans'; component: string }
  | { kind: 'scrape-gap'; component: string; fromUs: number; toUs: number };

export type ChangeEvent = Omit<Change, 'time'> & {
  timeUs: number;
  /** On a platform: what it alters, harmlessly. */
  sideEffect?: SettingsPatch;
  /** On a platform: the keys or commits that others have come to rely on, and the share of inputs that do. */
  needed?: { entries: string[]; share: number };
};

/** Another fault of the catalog, which the control has too. */
export interface Bystander extends Injection {
  by: string;
  /** Whether the alerted journey meets it, at a dose that its objective can bear. */
  onPath: boolean;
  /** The rules that it is to set off, in order, by their `by`. */
  chain: string[];
}

/** What a scenario with depth has besides. */
export interface Depth {
  /** The rules that the cause is to set off, in order, by their `by`. */
  chain: string[];
  /** All the standing rules. Most are never set off. */
  rules: Reaction[];
  bystanders: Bystander[];
  /** The journeys that the bystanders hurt. */
  troubled: string[];
}

/** All that decides one run and its evidence. It is plain data, but for `additions`. */
export interface Scenario {
  system: System;
  objectives: Objective[];
  workload: Workload;
  streamKey: string;
  timeline: Timeline;
  scrapeEveryUs: number;
  traceShare: number;
  /** That of the traces whose user's request was bad, if it is higher. */
  badTraceShare?: number;
  changes: ChangeEvent[];
  decoys: Decoy[];
  blindSpots: BlindSpot[];
  injection: Injection | null;
  difficulty: Difficulty;
  /** On a platform: the journey that the case is about. */
  alert?: { journey: string };
  /** On a platform: the faults whose standing conditions hold, in the control too. */
  standing?: Injection[];
  depth?: Depth;
  /** The catalog's own subsystems, which the control has too. */
  additions?: Additions;
  /** The catalog's own stacks. */
  stacks?: Stack[];
}

/** The objectives that a scenario is judged by. */
export const judgedIn = ({ objectives, alert }: Scenario) =>
  objectives.filter(({ journey }) => journey === (alert?.journey ?? journey));

/** The cause, if there is one, and the bystanders. */
export const faultsIn = ({ injection, depth }: Scenario): Injection[] => [
  ...(injection ? [injection] : []),
  ...(depth?.bystanders ?? []),
];

/** The rules of a chain, in its order: the cause's, unless another is given. */
export const rulesOf = ({ depth }: Scenario, chain = depth?.chain ?? []): Reaction[] =>
  chain.flatMap((name) => depth?.rules.find(({ by }) => by === name) ?? []);

const stages = new WeakMap<Scenario, Stage>();

/** The run, its control and the checks share one stage, and so one plan of arrivals. */
export function stageOf(scenario: Scenario): Stage {
  const { system, workload, streamKey, timeline, scrapeEveryUs, additions } = scenario;
  const stage = stages.get(scenario) ?? {
    system,
    workload,
    streamKey,
    epochMs: timeline.epochMs,
    durationUs: timeline.endUs,
    scrapeEveryUs,
    additions,
  };
  stages.set(scenario, stage);
  return stage;
}
