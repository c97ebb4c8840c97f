import type { Platform } from '../../contract/platform.js';
import { componentOf } from '../../contract/system.js';
import { orderPlatform } from '../../simulator/orders.js';
import { Controller, TICK_US } from '../../simulator/platform/controller.js';
import type { PlatformDriver } from '../../simulator/platform/driver.js';
import { Monitor } from '../../simulator/platform/monitor.js';
import { HEALTHY } from '../../simulator/settings.js';
import type { Stage } from '../../simulator/stage.js';
import { NOWHERE } from '../../simulator/surroundings.js';
import { Addresses } from '../addresses.js';
import { type Fleet, launchUsers, muster } from '../fleet.js';
import type { Site } from '../launch.js';
import type { News } from '../protocol.js';
import { cpuLimits } from '../resources.js';
import type { RunClock } from '../run-clock.js';
import { yardOf } from '../yard.js';
import { cpuLimitsInNode, launchNodes } from './nodes.js';
import { PodMachine } from './pod-machine.js';

/** On a platform, each pod has a container, which comes and goes with it. */
export async function launchPlatformFleet(
  site: Site,
  clock: RunClock,
  stage: Stage,
  platform: Platform,
): Promise<Fleet> {
  const users = await launchUsers(site, clock);
  const cgroups = await launchNodes(site, clock, stage.system, platform);
  const addresses = new Addresses();
  const yard = yardOf(site, clock, addresses, users);
  let made = 0;
  let usersNews: News | null = null;
  const driver: PlatformDriver = {
    nowUs: () => clock.elapsedUs(),
    event: (record) => site.recording.events.push(record),
    informUsers(cluster) {
      const begun = usersNews !== null;
      usersNews = { around: { ...NOWHERE, cluster }, ports: addresses.ports };
      if (begun) users.channel.ask('inform', usersNews);
    },
    create(component, instance, node, supervisor) {
      const spec = componentOf(stage.system, component);
      const cgroupParent = cgroups.get(node ?? '');
      addresses.add(component, instance);
      return new PodMachine(
        yard,
        { stage, component, instance },
        {
          supervisor,
          // A store's next pod has the same name, and may come before the last is cleared away.
          containerName: `${instance}-${made++}`,
          cgroupParent,
          cpuLimits: (cores) => (cgroupParent ? cpuLimitsInNode(cores, spec, platform) : cpuLimits(cores)),
        },
      );
    },
  };
  const controller = new Controller(driver, stage, platform);
  const monitor = new Monitor(controller, stage.scrapeEveryUs, site.recording.states);
  const pods = () => [...controller.sets.values()].flatMap((set) => set.pods);
  const machines = () => pods().flatMap((pod) => (pod.driver instanceof PodMachine ? pod.driver : []));

  async function steer(): Promise<never> {
    for (let timeUs = TICK_US; ; timeUs += TICK_US) {
      await clock.sleepUntil(timeUs);
      // A pod that has gone is called for as long as its callers list it.
      const listed = Object.values(controller.cluster.endpoints).flatMap(({ ready }) => ready);
      addresses.keepOnly(new Set([...pods(), ...listed].map(({ name }) => name)));
      controller.tick();
      monitor.tick(timeUs);
    }
  }

  await muster(clock, stage, addresses, users, machines());
  return {
    users,
    begin() {
      users.channel.ask('begin', { originUs: clock.originUs, settings: HEALTHY, news: usersNews });
      for (const machine of machines()) machine.catchUp();
      return Promise.race([yard.failed, steer()]);
    },
    obey: (order) => orderPlatform(order, controller),
    async scrape(timeUs, deadlineUs) {
      const samplesWith = monitor.look(timeUs);
      const observed = machines().filter(({ lifecycle }) => lifecycle.spec.kind !== 'provider');
      const scrapes = await Promise.all(
        observed.map(async (machine) => [machine, await machine.scrape(timeUs, deadlineUs)] as const),
      );
      const byDriver = new Map<unknown, (typeof scrapes)[number][1]>(scrapes);
      return () => samplesWith((pod) => byDriver.get(pod.driver)?.() ?? null);
    },
  };
}
