import { defineMechanism, failingShare, MULTIPLE } from '../mechanism.js';

const FIRST_RETRANSMIT_MS = 200;
/** Beyond this, nearly every call is late, which looks like a delay. */
const MOST_LOST = 0.58;

/** Loses packets on the way to the target, often enough that runs of retransmissions break the objective. */
export default defineMechanism({
  params: { times_budget: MULTIPLE },
  *apply(target, { times_budget }, level) {
    const lossesToBreach = Math.ceil(Math.log2(1 + target.headroom.latencyMs / FIRST_RETRANSMIT_MS));
    const share = Math.exp(Math.log(failingShare(target, times_budget)) / lossesToBreach);
    return yield* target.set({ ingress: { from: target.peer, lossShare: level * Math.min(MOST_LOST, share) } });
  },
});
