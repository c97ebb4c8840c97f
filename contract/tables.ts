import { deploymentOf } from './layout.js';
import type { System } from './system.js';

/**
 * The table that a database's operation works on. Unless `tables` names it, it is the name without its first word or a
 * plural's "s", so that select_seats and update_seat meet on "seat".
 */
export function tableOf(system: System, database: string, operation: string): string {
  const named = Object.entries(deploymentOf(system, database).tables).find(([, own]) => own.includes(operation));
  return named?.[0] ?? operation.replace(/^[A-Za-z]+[_ -]+(?=.)/, '').replace(/(?<=[^su])s$/, '');
}
