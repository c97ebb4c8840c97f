// All that a program can rely on in a built package, as short facts under their subjects. It uses none of today's
// code, so the same function reads the first release and today's package.
import { exportFacts, settingFacts } from './api.js';
import { commandFacts } from './commands.js';
import { outputFacts } from './outputs.js';
import { typeFacts } from './types.js';

export async function surfaceOf(root, dir) {
  const types = typeFacts(root);
  const rows = [
    ...(await exportFacts(root, types)),
    ...types,
    ...(await commandFacts(root)),
    ...settingFacts(root),
    ...(await outputFacts(root, dir)),
  ];
  const surface = new Map();
  for (const [subject, facts] of rows) surface.set(subject, new Set([...(surface.get(subject) ?? []), ...facts]));
  return surface;
}
