import { FORMAT_VERSION } from '../../contract/format.js';
import { type ComponentKind, type Topology, USERS } from '../../contract/telemetry.js';
import type { Linked } from '../traces/mend-trace.js';

/** Who calls whom, from traces and from what a source states. */
export class CallGraph {
  private readonly kinds = new Map<string, ComponentKind>();
  private readonly peerKinds = new Map<string, ComponentKind>();
  private readonly calls = new Set<string>();

  component(name: string, kind: ComponentKind = name === USERS ? 'client' : 'unknown'): void {
    if ((this.kinds.get(name) ?? 'unknown') === 'unknown') this.kinds.set(name, kind);
  }

  call(from: string, to: string): void {
    this.component(from);
    this.component(to);
    if (from !== to) this.calls.add(JSON.stringify([from, to]));
  }

  trace(spans: { span: Linked; peerKind?: ComponentKind | undefined }[]): void {
    const byId = new Map(spans.map(({ span }) => [span.span_id, span]));
    const answered = new Set<Linked>();
    for (const { span } of spans) {
      this.component(span.component, span.component === USERS ? 'client' : 'service');
      const parent = byId.get(span.parent_span_id ?? '');
      if (!parent || parent.component === span.component) continue;
      this.call(parent.component, span.component);
      answered.add(parent);
    }
    // A peer that recorded no span of its own, such as a database, is known only by its caller's word.
    for (const { span, peerKind = 'unknown' } of spans) {
      if (!span.peer || answered.has(span)) continue;
      if ((this.peerKinds.get(span.peer) ?? 'unknown') === 'unknown') this.peerKinds.set(span.peer, peerKind);
      this.call(span.component, span.peer);
    }
  }

  topology(): Topology {
    for (const [peer, kind] of this.peerKinds) this.component(peer, kind);
    return {
      format_version: FORMAT_VERSION,
      components: [...this.kinds.keys()].sort().map((name) => ({ name, kind: this.kinds.get(name) ?? 'unknown' })),
      calls: [...this.calls].sort().map((call) => {
        const [from, to] = JSON.parse(call);
        return { from, to };
      }),
    };
  }
}
