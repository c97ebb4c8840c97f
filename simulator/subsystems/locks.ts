import { type Behaviour, type Host, Signal, until } from '../effects.js';

/** Looking for a cycle is costly, so a waiter does it once, and only after this long. */
const DEADLOCK_CHECK_US = 500_000;

/** Whatever holds locks: a statement or a transaction. It waits for at most one at a time. */
export type Owner = object;

interface Lock {
  holders: Set<Owner>;
  /** Whether its holder, if it has one, keeps all others out. */
  exclusive: boolean;
  queue: Claim[];
}

interface Claim {
  owner: Owner;
  lock: Lock;
  exclusive: boolean;
  settled: Signal;
}

export type LockOutcome = 'granted' | 'deadline' | 'deadlock';

const fits = (lock: Lock, exclusive: boolean) => lock.holders.size === 0 || !(exclusive || lock.exclusive);

/** A database's locks, by name. Each has a fair queue: nobody passes a waiter, even to share with the holders. */
export class Locks {
  private readonly locks = new Map<string, Lock>();
  private readonly claims = new Map<Owner, Claim>();

  constructor(private readonly host: Pick<Host, 'nowUs'>) {}

  get waiting(): number {
    return this.claims.size;
  }

  /** Takes a lock if that needs no wait. Trying this before `acquire` spares most statements a generator. */
  take(owner: Owner, name: string, exclusive: boolean): boolean {
    const lock = this.named(name);
    if (lock.queue.length > 0 || !fits(lock, exclusive)) return false;
    lock.holders.add(owner);
    lock.exclusive = exclusive;
    return true;
  }

  /** `stillWaiting` is called if the wait outlasts the check for a deadlock. */
  *acquire(
    owner: Owner,
    name: string,
    exclusive: boolean,
    deadlineUs: number,
    stillWaiting?: () => void,
  ): Behaviour<LockOutcome> {
    if (this.take(owner, name, exclusive)) return 'granted';
    const claim = { owner, lock: this.named(name), exclusive, settled: new Signal() };
    const leftUs = () => Math.max(0, deadlineUs - this.host.nowUs());
    claim.lock.queue.push(claim);
    this.claims.set(owner, claim);
    yield until(claim.settled, Math.min(DEADLOCK_CHECK_US, leftUs()));
    if (!claim.settled.fired && this.waitsForItself(owner)) {
      this.withdraw(owner);
      return 'deadlock';
    }
    if (!claim.settled.fired && leftUs() > 0) {
      stillWaiting?.();
      yield until(claim.settled, leftUs());
    }
    this.withdraw(owner);
    return claim.lock.holders.has(owner) ? 'granted' : 'deadline';
  }

  /** It does nothing if the owner does not hold the lock. */
  release(owner: Owner, name: string): void {
    const lock = this.named(name);
    if (lock.holders.delete(owner)) this.admit(lock);
  }

  /** Ends an owner's wait, if it is waiting, and lets on those that it held up. */
  withdraw(owner: Owner): void {
    const claim = this.claims.get(owner);
    if (!claim) return;
    this.settle(claim);
    this.admit(claim.lock);
  }

  private admit(lock: Lock): void {
    for (let next = lock.queue[0]; next && fits(lock, next.exclusive); next = lock.queue[0]) {
      lock.holders.add(next.owner);
      lock.exclusive = next.exclusive;
      this.settle(next);
    }
  }

  private settle(claim: Claim): void {
    claim.lock.queue.splice(claim.lock.queue.indexOf(claim), 1);
    this.claims.delete(claim.owner);
    claim.settled.fire();
  }

  /** A waiter waits for the holders of its lock. Those ahead of it in the queue do too, so they add no cycle. */
  private waitsForItself(owner: Owner): boolean {
    const awaited = new Set(this.claims.get(owner)?.lock.holders);
    for (const other of awaited) for (const holder of this.claims.get(other)?.lock.holders ?? []) awaited.add(holder);
    return awaited.has(owner);
  }

  private named(name: string): Lock {
    let lock = this.locks.get(name);
    if (!lock) {
      lock = { holders: new Set(), exclusive: false, queue: [] };
      this.locks.set(name, lock);
    }
    return lock;
  }
}
