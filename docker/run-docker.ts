import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Supervision } from '../contract/progress.js';
import type { Script } from '../simulator/play.js';
import { emptyRecording, type Recording } from '../simulator/recording.js';
import { HEALTHY } from '../simulator/settings.js';
import { endOfRunUs, type Stage } from '../simulator/stage.js';
import { journeySamples } from '../simulator/telemetry/journeys.js';
import { removeRun, sweep } from './clean-up.js';
import { findEngine } from './engine.js';
import { type Fleet, launchFleet } from './fleet.js';
import { serviceImage } from './image/service-image.js';
import type { Site } from './launch.js';
import { RunClock } from './run-clock.js';

/** Time for every process to hear when time 0 is. */
const COUNTDOWN_US = 500_000;
/** A scrape is ordered this long before it is due, so that a busy coordinator does not shift it. */
const SCRAPE_NOTICE_US = 300_000;
const SCRAPE_TIMEOUT_US = 3_000_000;

let prepared: Pick<Site, 'engine' | 'image'> | undefined;

/** Finds the engine, removes what dead runs left there, and builds the image if it is missing. */
export async function prepareDocker(supervision: Supervision = {}): Promise<void> {
  await prepare(supervision);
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
  };
  const ending = new AbortController();
  const clock = new RunClock(signal ? AbortSignal.any([signal, ending.signal]) : ending.signal);
  setMaxListeners(0, clock.signal, site.cleared);
  try {
    await play(await launchFleet(site, clock, stage), clock, stage, scripts, recording);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    ending.abort();
    await removeRun(site.engine, site.runId).finally(() => clearing.abort());
  }
  return { ...recording, samples: recording.samples.concat(journeySamples(stage, recording)) };
}

async function play(fleet: Fleet, clock: RunClock, stage: Stage, scripts: Script[], { samples }: Recording) {
  const { users, machines } = fleet;
  const endUs = endOfRunUs(stage);

  async function direct(script: Script): Promise<void> {
    const moment = () => ({ nowUs: Math.max(0, clock.nowUs()), samples });
    for (let step = script.next(moment()); !step.done; step = script.next(moment())) {
      const cue = step.value;
      if (cue.kind === 'sleep') {
        if (cue.untilUs > endUs) return;
        await clock.sleepUntil(cue.untilUs);
        continue;
      }
      if (cue.kind === 'act') throw new Error('containers have no platform to act on');
      const machine = machines.get(cue.instance);
      if (!machine) throw new Error(`there is no instance ${cue.instance} to configure`);
      machine.lifecycle.configure(cue.settings);
    }
  }

  /** Rounds may overlap, so that a slow one does not delay the next, but they are recorded in order. */
  function scrapeAll(): Promise<void> {
    const observed = [...machines.values()].filter(({ lifecycle }) => lifecycle.spec.kind !== 'provider');
    let recorded = Promise.resolve();
    for (let timeUs = stage.scrapeEveryUs; timeUs <= stage.durationUs; timeUs += stage.scrapeEveryUs) {
      const round = clock.sleepUntil(timeUs - SCRAPE_NOTICE_US).then(() => {
        const deadlineUs = Math.max(timeUs, clock.nowUs()) + Math.min(SCRAPE_TIMEOUT_US, stage.scrapeEveryUs);
        return Promise.all(observed.map((machine) => machine.scrape(timeUs, deadlineUs)));
      });
      recorded = Promise.all([round, recorded]).then(([scrapes]) => {
        samples.push(...scrapes.map((toSample) => toSample()));
      });
    }
    return recorded;
  }

  await clock.set(users.channel, COUNTDOWN_US);
  users.channel.ask('begin', { originUs: clock.originUs, settings: HEALTHY });
  await Promise.race([
    ...[...machines.values()].map((machine) => machine.supervise()),
    Promise.all([...scripts.map(direct), scrapeAll(), users.order('drain'), clock.sleepUntil(endUs)]),
  ]);
}
