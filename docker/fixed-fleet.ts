import { instancesOf } from '../contract/system.js';
import { orderInstance } from '../simulator/orders.js';
import { HEALTHY } from '../simulator/settings.js';
import type { Stage } from '../simulator/stage.js';
import { Addresses } from './addresses.js';
import { type Fleet, launchUsers, muster } from './fleet.js';
import type { Site } from './launch.js';
import { Machine } from './machine.js';
import type { RunClock } from './run-clock.js';
import { yardOf } from './yard.js';

/** With no platform, each instance has one container for the whole run. */
export async function launchFixedFleet(site: Site, clock: RunClock, stage: Stage): Promise<Fleet> {
  const users = await launchUsers(site, clock);
  const addresses = new Addresses();
  const yard = yardOf(site, clock, addresses, users);
  const machines = new Map<string, Machine>();
  for (const component of Object.keys(stage.system.components)) {
    for (const instance of instancesOf(stage.system, component)) {
      addresses.add(component, instance);
      machines.set(instance, new Machine(yard, { stage, component, instance }));
    }
  }
  await muster(clock, stage, addresses, users, [...machines.values()]);
  const observed = [...machines.values()].filter(({ lifecycle }) => lifecycle.spec.kind !== 'provider');
  return {
    users,
    begin() {
      users.channel.ask('begin', { originUs: clock.originUs, settings: HEALTHY, news: null });
      for (const machine of machines.values()) machine.lifecycle.start();
      return yard.failed;
    },
    obey: (order) => orderInstance(order, stage, machines),
    async scrape(timeUs, deadlineUs) {
      const scrapes = await Promise.all(observed.map((machine) => machine.scrape(timeUs, deadlineUs)));
      return () => scrapes.map((toSample) => toSample());
    },
  };
}
