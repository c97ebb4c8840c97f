/** The cores of one node. Work takes the first to come free, so no more is ever done than they have time for. */
export class NodeCores {
  private readonly freeAtUs: Float64Array;

  constructor(count: number) {
    this.freeAtUs = new Float64Array(count);
  }

  /** Books a core for work that is ready now, and gives the time at which it starts. */
  book(nowUs: number, workUs: number): number {
    const { freeAtUs } = this;
    let first = 0;
    for (let core = 1; core < freeAtUs.length; core++)
      if ((freeAtUs[core] as number) < (freeAtUs[first] as number)) first = core;
    const startUs = Math.max(nowUs, freeAtUs[first] as number);
    freeAtUs[first] = startUs + workUs;
    return startUs;
  }
}
