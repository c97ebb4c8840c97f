import { defineMechanism, SHARE } from '../mechanism.js';

/** Makes some of a queue's messages impossible to decode. Each holds up its partition while it is redelivered. */
export default defineMechanism({
  params: { share_of_messages: SHARE },
  *apply(target, { share_of_messages }, level) {
    return yield* target.set({ malformedShare: level * share_of_messages });
  },
});
