/// <reference lib="es2024.arraybuffer" />
import type { Component } from '../../contract/system.js';
import { residentBytes } from './accounts.js';

const MB = 1024 * 1024;
const PAGE_BYTES = 4096;
/** Like an allocator, it keeps a little of what is freed, since fresh pages cost CPU. */
const KEPT_BYTES = 7 * MB;
/** The most that a job gains in a second. Its node then has time to evict others, before the kernel kills the job itself. */
const JOB_GROWTH_BYTES = 64 * MB;

/** Node 20 reserves no more than a few of these for one buffer. */
const BLOCK_BYTES = 1024 * MB;

/** Real memory. It pads the process to the component's idle size, and holds what service code asks for on top. */
export class Memory {
  /** Unlike a Buffer, each gives its pages back when it shrinks, without waiting for a collection. */
  private readonly blocks: ArrayBuffer[] = [];
  private heldBytes = 0;

  constructor(private readonly spec: Component) {
    this.resize(this.paddingBytes());
  }

  hold(mb: number): void {
    const { spec, heldBytes } = this;
    const most = Math.min(spec.memory_limit_mb * MB, spec.kind === 'job' ? heldBytes + JOB_GROWTH_BYTES : Infinity);
    const wanted = Math.min(most, this.paddingBytes() + mb * MB);
    if (wanted > heldBytes || wanted < heldBytes - KEPT_BYTES) this.resize(wanted);
  }

  private paddingBytes(): number {
    return Math.max(0, this.spec.memory_mb * MB - (residentBytes() - this.heldBytes));
  }

  private resize(bytes: number): void {
    const { blocks } = this;
    this.heldBytes = Math.round(bytes);
    while (blocks.length * BLOCK_BYTES < this.heldBytes)
      blocks.push(new ArrayBuffer(0, { maxByteLength: BLOCK_BYTES }));
    for (const [place, block] of blocks.entries()) {
      const before = block.byteLength;
      block.resize(Math.min(BLOCK_BYTES, Math.max(0, this.heldBytes - place * BLOCK_BYTES)));
      if (block.byteLength <= before) continue;
      // A page counts against the limit only once it is written to.
      const added = new Uint8Array(block, before, block.byteLength - before);
      for (let at = 0; at < added.length; at += PAGE_BYTES) added[at] = 1;
    }
  }
}
