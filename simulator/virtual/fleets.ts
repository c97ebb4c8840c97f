import { layoutOf } from '../../contract/layout.js';
import type { Platform } from '../../contract/platform.js';
import { orderInstance, orderPlatform } from '../orders.js';
import { Controller, TICK_US } from '../platform/controller.js';
import type { PlatformDriver } from '../platform/driver.js';
import { Monitor } from '../platform/monitor.js';
import type { Order } from '../play.js';
import type { Sample } from '../recording.js';
import { addressesOf } from '../service/names.js';
import type { Cluster } from '../surroundings.js';
import type { World } from './host.js';
import { Machine } from './machine.js';
import { NodeCores } from './node-cores.js';

/** The machines of one run on the virtual clock. */
export interface Fleet {
  /** What users know of the platform; null if there is none. */
  cluster: Cluster | null;
  obey(order: Order): void;
  scrape(): Sample[];
}

const scrapeOf = (machine: Machine) => machine.scrape();

/** With no platform, each instance has a machine to itself for the whole run. */
export function fixedFleet(world: World, machines: Map<string, Machine>): Fleet {
  const { system } = world.stage;
  for (const component of Object.keys(system.components)) {
    for (const name of addressesOf(system, component)) {
      const machine = new Machine(world, component, name);
      machine.lifecycle.start();
      machines.set(name, machine);
    }
  }
  const observed = [...machines.values()].filter(({ lifecycle }) => lifecycle.spec.kind !== 'provider');
  return {
    cluster: null,
    scrape: () => observed.map(scrapeOf),
    obey: (order) => orderInstance(order, world.stage, machines),
  };
}

export function platformFleet(world: World, machines: Map<string, Machine>, platform: Platform): Fleet {
  const { stage, clock } = world;
  const cores = new Map(layoutOf(stage.system).nodes.map(({ name }) => [name, new NodeCores(platform.node.cores)]));
  const fleet: Fleet = {
    cluster: null,
    scrape: () => monitor.look(clock.nowUs)(({ name, driver }) => (driver && machines.get(name)?.scrape()) ?? null),
    obey: (order) => orderPlatform(order, controller),
  };
  const driver: PlatformDriver = {
    nowUs: () => clock.nowUs,
    event: (record) => world.recording?.events.push(record),
    informUsers(cluster) {
      fleet.cluster = cluster;
    },
    create(component, name, node, supervisor) {
      const machine = new Machine(world, component, name, {
        supervisor,
        cores: cores.get(node ?? '') ?? null,
        remove: () => machines.delete(name),
      });
      machines.set(name, machine);
      return machine;
    },
  };
  const controller = new Controller(driver, stage, platform);
  const monitor = new Monitor(controller, stage.scrapeEveryUs, world.recording?.states ?? []);
  const tick = () => {
    controller.tick();
    monitor.tick(clock.nowUs);
    clock.at(clock.nowUs + TICK_US, tick);
  };
  clock.at(TICK_US, tick);
  return fleet;
}
