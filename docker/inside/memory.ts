/// <reference lib="es2024.arraybuffer" />
import { readFileSync } from 'node:fs';
import type { Component } from '../../contract/system.js';

const MB = 1024 * 1024;
const PAGE_BYTES = 4096;
/** Like an allocator, it keeps a little of what is freed, since fresh pages cost CPU. */
const KEPT_BYTES = 7 * MB;

function residentBytes(): number {
  return 1024 * Number(/RssAnon:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? 0);
}

/** Real memory. It pads the process to the component's idle size, and holds what service code asks for on top. */
export class Memory {
  /** Unlike a Buffer, it gives its pages back when it shrinks, without waiting for a collection. */
  private readonly block: ArrayBuffer;

  constructor(private readonly spec: Component) {
    this.block = new ArrayBuffer(0, { maxByteLength: Math.ceil(spec.memory_limit_mb * MB) });
    this.hold(0);
  }

  hold(mb: number): void {
    const { block } = this;
    const before = block.byteLength;
    const paddingBytes = Math.max(0, this.spec.memory_mb * MB - (residentBytes() - before));
    const wanted = Math.min(block.maxByteLength, Math.round(paddingBytes + mb * MB));
    if (wanted < before - KEPT_BYTES) block.resize(wanted);
    if (wanted <= before) return;
    block.resize(wanted);
    // A page counts against the limit only once it is written to.
    const added = new Uint8Array(block, before, wanted - before);
    for (let at = 0; at < added.length; at += PAGE_BYTES) added[at] = 1;
  }
}
