import type { Ability } from '../../api/doctor.js';
import { table } from '../terminal.js';

export function doctorText({ version, abilities }: { version: string; abilities: Ability[] }): string {
  const rows = abilities.map(({ id, available, needed_for, found }) => [
    id,
    available ? 'yes' : 'no',
    needed_for,
    found,
  ]);
  const remedies = abilities.flatMap(({ id, remedy }) => (remedy ? `${id}: ${remedy}` : []));
  return [`Faultbed ${version}`, table([['', 'ready', 'needed for', 'found'], ...rows]), ...remedies].join('\n\n');
}
