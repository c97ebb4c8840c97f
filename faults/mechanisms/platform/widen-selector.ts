import { defineMechanism, SHARE } from '../../mechanism.js';

/** Lists another service's pods among the target's, so that they are sent calls which they do not know. */
export default defineMechanism({
  params: { which: SHARE },
  *apply(target, { which }) {
    const own = Object.keys(target.spec.operations);
    const strangers = Object.entries(target.system.components).filter(
      ([, { kind, operations }]) => kind === 'service' && !own.some((name) => name in operations),
    );
    const [component = ''] = strangers[Math.floor(which * strangers.length)] ?? [];
    return yield* target.set({ alsoSelects: { component } });
  },
});
