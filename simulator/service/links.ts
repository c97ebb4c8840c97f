import { Pools } from '../subsystems/pools.js';
import { type Client, Link } from './link.js';

/** An instance's links to its peers, and the pools that they draw on. */
export class Links {
  readonly pools: Pools;
  private readonly links = new Map<string, Link>();

  constructor(private readonly process: Client) {
    this.pools = new Pools(process);
  }

  to(peer: string): Link {
    const link = this.links.get(peer) ?? new Link(this.process, peer, this.pools);
    this.links.set(peer, link);
    return link;
  }

  tick(second: number): void {
    for (const { route } of this.links.values()) route?.watch.tick(second);
  }

  applySettings(): void {
    for (const link of this.links.values()) link.applySettings();
    this.pools.applySettings();
  }
}
