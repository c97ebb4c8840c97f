import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Supervision } from '../contract/progress.js';
import type { System } from '../contract/system.js';
import type { Script } from '../simulator/play.js';
import { emptyRecording, type Recording } from '../simulator/recording.js';
import { endOfRunUs, type Stage } from '../simulator/stage.js';
import { journeySamples } from '../simulator/telemetry/journeys.js';
import { removeRun, sweep } from './clean-up.js';
import { findEngine } from './engine.js';
import { launchFixedFleet } from './fixed-fleet.js';
import type { Fleet } from './fleet.js';
import { serviceImage } from './image/service-image.js';
import type { Site } from './launch.js';
import { refuseOversized, refuseUnfit } from './limits.js';
import { whyNodesAreUnshared } from './platform/nodes.js';
import { launchPlatformFleet } from './platform/platform-fleet.js';
import { RunClock } from './run-clock.js';

/** Time for every process to hear when time 0 is. */
const COUNTDOWN_US = 500_000;
/** A scrape is ordered this long before it is due, so that a busy coordinator does not shift it. */
const SCRAPE_NOTICE_US = 300_000;
const SCRAPE_TIMEOUT_US = 3_000_000;

let prepared: Pick<Site, 'engine' | 'image'> | undefined;

/**
 * Finds the engine, removes what dead runs left there, and builds the image if it is missing. It first refuses the
 * systems to be run if they are unfit, and tells what the engine cannot do for them.
 */
export async function prepareDocker(supervision: Supervision = {}, systems: readonly System[] = []): Promise<void> {
  refuseUnfit(systems);
  const { engine } = await prepare(supervision);
  const shortfall = systems.some(({ platform }) => platform) && (await whyNodesAreUnshared(engine));
  if (shortfall) supervision.onNotice?.(shortfall);
}

async function prepare(supervision: Supervision): Promise<Pick<Site, 'engine' | 'image'>> {
  const engine = await findEngine();
  const swept = await sweep(engine);
  if (swept > 0) supervision.onNotice?.(`Removed ${swept} containers that a killed run had left behind.`);
  prepared = { engine, image: await serviceImage(engine, supervision) };
  return prepared;
}

/** The container runtime: one container for each instance, in real time. However it ends, it leaves none behind. */
export async function runDocker(stage: Stage, scripts: Script[], signal?: AbortSignal): Promise<Recording> {
  signal?.throwIfAborted();
  const recording = emptyRecording();
  const clearing = new AbortController();
  const site: Site = {
    ...(prepared ?? (await prepare({ signal }))),
    runId: randomBytes(6).toString('hex'),
    recording,
    cleared: clearing.signal,
    launches: [],
  };
  const ending = new AbortController();
  const clock = new RunClock(signal ? AbortSignal.any([signal, ending.signal]) : ending.signal);
  setMaxListeners(0, clock.signal, site.cleared);
  try {
    await refuseOversized(site.engine, stage.system);
    refuseUnfit([stage.system]);
    const { platform } = stage.system;
    const fleet = platform ? launchPlatformFleet(site, clock, stage, platform) : launchFixedFleet(site, clock, stage);
    await play(await fleet, clock, stage, scripts, recording);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    ending.abort();
    await Promise.allSettled(site.launches);
    await removeRun(site.engine, site.runId).finally(() => clearing.abort());
  }
  return { ...recording, samples: recording.samples.concat(journeySamples(stage, recording)) };
}

async function play(fleet: Fleet, clock: RunClock, stage: Stage, scripts: Script[], { samples }: Recording) {
  const { users } = fleet;
  const endUs = endOfRunUs(stage);

  async function direct(script: Script): Promise<void> {
    const moment = () => ({ nowUs: clock.elapsedUs(), samples });
    for (let step = script.next(moment()); !step.done; step = script.next(moment())) {
      const cue = step.value;
      if (cue.kind === 'sleep') {
        if (cue.untilUs > endUs) return;
        await clock.sleepUntil(cue.untilUs);
        continue;
      }
      fleet.obey(cue);
    }
  }

  /** Rounds may overlap, so that a slow one does not delay the next, but they are recorded in order. */
  function scrapeAll(): Promise<void> {
    let recorded = Promise.resolve();
    for (let timeUs = stage.scrapeEveryUs; timeUs <= stage.durationUs; timeUs += stage.scrapeEveryUs) {
      const round = clock.sleepUntil(timeUs - SCRAPE_NOTICE_US).then(() => {
        const deadlineUs = Math.max(timeUs, clock.nowUs()) + Math.min(SCRAPE_TIMEOUT_US, stage.scrapeEveryUs);
        return fleet.scrape(timeUs, deadlineUs);
      });
      recorded = Promise.all([round, recorded]).then(([toSamples]) => {
        samples.push(...toSamples());
      });
    }
    return recorded;
  }

  await clock.set(users.channel, COUNTDOWN_US);
  await Promise.race([
    fleet.begin(),
    Promise.all([...scripts.map(direct), scrapeAll(), users.order('drain'), clock.sleepUntil(endUs)]),
  ]);
}
