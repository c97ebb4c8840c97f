import type { Lifecycle } from './lifecycle.js';
import type { Controller } from './platform/controller.js';
import type { Order } from './play.js';
import type { Stage } from './stage.js';

/** Carries out a script's order where there is no platform, on either runtime. */
export function orderInstance(
  order: Order,
  { system }: Stage,
  machines: ReadonlyMap<string, { lifecycle: Lifecycle }>,
): void {
  if (order.kind === 'act') throw new Error(`${system.id} has no platform to act on`);
  const machine = machines.get(order.instance);
  if (!machine) throw new Error(`there is no instance ${order.instance} to configure`);
  machine.lifecycle.configure(order.settings);
}

export function orderPlatform(order: Order, controller: Controller): void {
  if (order.kind === 'configure') throw new Error('on a platform, settings are laid through the controller');
  controller.act(order.action);
}
