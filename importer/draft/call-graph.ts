import { FORMAT_VERSION } from '../../contract/format.js';
import { type ComponentKind, type Span, type Topology, USERS } from '../../contract/telemetry.js';
import { kindOfPeer } from '../readers/conventions.js';
import { Spool, type SpoolFolder } from './spool.js';

type Side = [component: string, peer?: string | null, peerKind?: ComponentKind];

/** Who calls whom, from spans in any order and from what a source states. */
export class CallGraph {
  private readonly kinds = new Map<string, ComponentKind>();
  private readonly calls = new Set<string>();
  /** Sorting puts each span just before its children, so no trace need be held in memory. */
  private readonly links: Spool;

  constructor(folder: SpoolFolder) {
    this.links = new Spool(folder);
  }

  component(name: string, kind: ComponentKind = name === USERS ? 'client' : 'unknown'): void {
    if ((this.kinds.get(name) ?? 'unknown') === 'unknown') this.kinds.set(name, kind);
  }

  call(from: string, to: string): void {
    this.component(from);
    this.component(to);
    if (from !== to) this.calls.add(JSON.stringify([from, to]));
  }

  span(span: Omit<Span, 'start'>): void {
    const { trace_id, span_id, parent_span_id, component, peer } = span;
    this.component(component, component === USERS ? 'client' : 'service');
    const link = (id: string, role: string, side: Side) =>
      this.links.add(`${JSON.stringify(`${trace_id} ${id}`)}\t${role}\t${JSON.stringify(side)}`);
    link(span_id, 'caller', peer ? [component, peer, kindOfPeer(span)] : [component]);
    if (parent_span_id) link(parent_span_id, 'child', [component]);
  }

  topology(): Topology {
    let caller: { id: string; side: Side; answered: boolean } | undefined;
    // A peer that recorded no span of its own, such as a database, is known only by its caller's word.
    const close = () => {
      const [component = '', peer, kind] = caller?.side ?? [];
      if (!peer || caller?.answered) return;
      this.component(peer, kind);
      this.call(component, peer);
    };
    for (const line of this.links.sorted()) {
      const [id = '', role, json = ''] = line.split('\t');
      const side: Side = JSON.parse(json);
      if (caller?.id === id) {
        // A second span of the same id is the server's half, where the two share one, as in Zipkin.
        this.call(caller.side[0], side[0]);
        caller.answered ||= side[0] !== caller.side[0];
      } else if (role === 'caller') {
        close();
        caller = { id, side, answered: false };
      }
    }
    close();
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
