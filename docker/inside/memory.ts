/// <reference lib="es2024.arraybuffer" />
import { readFileSync } from 'node:fs';
import type { Component } from '../../contract/system.js';

const MB = 1024 * 1024;
const PAGE_BYTES = 4096;

/** Real memory. It brings the process up to the component's idle size, and holds what service code asks for on top. */
export class Memory {
  /** Unlike a Buffer, it gives its pages back when it shrinks, without waiting for a collection. */
  private readonly block: ArrayBuffer;
  private readonly ballastMb: number;

  constructor({ memory_mb, memory_limit_mb }: Component) {
    this.block = new ArrayBuffer(0, { maxByteLength: Math.ceil(memory_limit_mb * MB) });
    const ownKb = /RssAnon:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1];
    this.ballastMb = Math.max(0, memory_mb - Number(ownKb ?? 0) / 1024);
    this.hold(0);
  }

  hold(mb: number): void {
    const { block } = this;
    const before = block.byteLength;
    block.resize(Math.min(block.maxByteLength, Math.round((this.ballastMb + mb) * MB)));
    if (block.byteLength <= before) return;
    // A page counts against the limit only once it is written to.
    const added = new Uint8Array(block, before, block.byteLength - before);
    for (let at = 0; at < added.length; at += PAGE_BYTES) added[at] = 1;
  }
}
