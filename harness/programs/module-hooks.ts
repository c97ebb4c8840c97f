import type { ResolveHook } from 'node:module';

/** Lets an agent's module import `defineAgent`, whether or not its project has installed Faultbed or declares ESM. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier === 'faultbed') return { url: new URL('define-agent.js', import.meta.url).href, shortCircuit: true };
  const found = await next(specifier, context);
  return /\.ts(\?|$)/.test(found.url) ? { ...found, format: 'module' } : found;
};
