import type Dockerode from 'dockerode';
import { GenericContainer, StartupCheckStrategy, type StartupStatus } from 'testcontainers';
import { currentOwner } from '../jobs/owner.js';
import type { Recording } from '../simulator/recording.js';
import { Channel } from './channel.js';
import { NODE_LABEL, OWNER_LABEL, RUN_LABEL } from './clean-up.js';

/** What all the containers of one run share. */
export interface Site {
  engine: Dockerode;
  image: string;
  runId: string;
  recording: Recording;
  /** Aborts when the run's containers are gone. */
  cleared: AbortSignal;
  /** Every launch so far. The clean-up waits for them, so that no container is made after it. */
  launches: Promise<unknown>[];
}

export interface Blueprint {
  name: string;
  network: string;
  limits?: Dockerode.HostConfig;
  /** The threads that can burn CPU beside the main one. */
  threads?: number;
  /** Other containers lie in its cgroup. */
  isNode?: boolean;
}

export interface Launched {
  container: Dockerode.Container;
  channel: Channel;
}

/** A process is ready when it answers its first order, which its caller waits for. */
class Started extends StartupCheckStrategy {
  async checkStartupState(): Promise<StartupStatus> {
    return 'SUCCESS';
  }
}

class AttachedContainer extends GenericContainer {
  launched: Launched | undefined;

  constructor(
    private readonly site: Site,
    limits: Dockerode.HostConfig,
  ) {
    super(site.image);
    this.createOpts = { ...this.createOpts, OpenStdin: true, StdinOnce: true, AttachStdin: true };
    // The channel reads all output, so the engine need keep none.
    this.hostConfig = { ...this.hostConfig, ...limits, ReadonlyRootfs: true, LogConfig: { Type: 'none', Config: {} } };
  }

  protected override async containerCreated(id: string): Promise<void> {
    const container = this.site.engine.getContainer(id);
    this.launched = { container, channel: await Channel.attach(container, this.site) };
  }
}

/** Creates and starts one container, with no privileges and no published port. */
export async function launch(site: Site, blueprint: Blueprint): Promise<Launched> {
  const { name, network, limits = {}, threads = 1, isNode } = blueprint;
  const container = new AttachedContainer(site, limits)
    .withName(`faultbed-${site.runId}-${name}`)
    .withLabels({ [OWNER_LABEL]: currentOwner(), [RUN_LABEL]: site.runId, ...(isNode && { [NODE_LABEL]: name }) })
    .withEnvironment({ UV_THREADPOOL_SIZE: String(threads) })
    .withNetworkMode(network)
    .withDroppedCapabilities('ALL')
    .withWaitStrategy(new Started())
    // Testcontainers' own reaper is an image that would have to be pulled, and it would mount the engine's socket.
    .withAutoCleanup(false);
  const started = container.start();
  site.launches.push(started);
  await started;
  return container.launched as Launched;
}
