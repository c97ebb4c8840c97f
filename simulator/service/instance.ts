import { consumersOf, type Operation } from '../../contract/system.js';
import { AddedParts } from '../added/added-parts.js';
import { heavyTailedUs, mix, Purpose } from '../draws.js';
import { type Behaviour, type Host, type Request, useCpu, wait } from '../effects.js';
import { codeOf, type Failure, type Reply } from '../failures.js';
import type { Settings } from '../settings.js';
import type { SpanWriter } from '../span-table.js';
import type { Stage } from '../stage.js';
import { recordAccess } from '../subsystems/access.js';
import { awaitWorker, rejection } from '../subsystems/admission.js';
import { Broker, blockedHandler } from '../subsystems/broker.js';
import { BulkExports } from '../subsystems/bulk-exports.js';
import { Cache } from '../subsystems/cache.js';
import { Member } from '../subsystems/consumer-groups.js';
import { Database } from '../subsystems/database.js';
import { asReceived, medianCpuMs, medianWaitMs, throws } from '../subsystems/handlers.js';
import type { Whole } from '../subsystems/index.js';
import { KeyedCache, servedBy } from '../subsystems/keyed-cache.js';
import { handshakeFails, transitUs } from '../subsystems/network.js';
import { Provider } from '../subsystems/provider.js';
import { Statements } from '../subsystems/statements.js';
import { Tenancy } from '../subsystems/tenancy.js';
import type { Surroundings } from '../surroundings.js';
import type { Readings, Tallies } from '../telemetry/counters.js';
import type { RouteCount } from '../telemetry/routes.js';
import { type CallPlan, planCalls, runStep } from './call-plan.js';
import { housekeeping } from './housekeeping.js';
import { Links } from './links.js';
import { type Process, RunningProcess } from './process.js';
import type { Job, Role } from './role.js';

/** A request that never arrives is forgotten a little after its caller has given up. */
const LINGER_US = 50_000;

interface Endpoint {
  operation: Operation;
  plan: CallPlan;
  served: SpanWriter;
  consumed: SpanWriter;
}

/** One life of one instance of a component: a request's way through its subsystems. Both runtimes run exactly this. */
export class Instance {
  private readonly process: RunningProcess<Settings>;
  private readonly links: Links;
  private readonly exports: BulkExports;
  private readonly role: Role<Settings> | null;
  private readonly tenancy: Tenancy | null;
  /** The catalog's own subsystems. */
  readonly added: AddedParts | null;
  private readonly endpoints = new Map<string, Endpoint>();
  /** The queues that deliver to it. */
  private readonly queues: string[];

  constructor(host: Host, stage: Stage, component: string, instance: string, settings: Settings) {
    this.process = new RunningProcess(host, stage, component, instance, settings);
    const process: Process<Whole> = this.process;
    this.links = new Links(process);
    this.exports = new BulkExports(process);
    this.role = roleOf(process, this.links);
    this.tenancy = stage.system.platform ? new Tenancy(process) : null;
    this.added = stage.additions ? new AddedParts(this.process, stage.additions) : null;
    const operations = servedBy(stage.system, process.spec);
    for (const [name, { cpu_ms, wait_ms, spread, writes, calls }] of Object.entries(operations)) {
      // In one shape, however it was written or parsed.
      const operation = { cpu_ms, wait_ms, spread, writes, calls };
      const plan = planCalls(calls, this.links);
      const [served, consumed] = [this.spansOf(name, 'server'), this.spansOf(name, 'consumer')];
      this.endpoints.set(name, { operation, plan, served, consumed });
    }
    this.queues = Object.entries(stage.system.components).flatMap(([name, spec]) =>
      consumersOf(spec).some((consumer) => consumer.startsWith(`${component}.`)) ? name : [],
    );
    process.emit('process.started', {});
    host.spawn(housekeeping(process, this.role, this.links, host.nowUs(), this, this.added));
  }

  inform(around: Surroundings): void {
    this.process.around = around;
  }

  get tallies(): Tallies {
    return this.process.tallies;
  }

  routes(): RouteCount[] | undefined {
    return this.process.routes?.snapshot();
  }

  configure(settings: Settings): void {
    this.process.settings = settings;
    this.links.applySettings();
    this.exports.applySettings();
  }

  readings(): Readings {
    const { counts, workers } = this.process;
    const pools = this.links.pools.totals();
    return {
      outbound: counts.outbound,
      outboundErrors: counts.outboundErrors,
      retries: counts.retries,
      cacheReads: counts.cacheReads,
      cacheHits: counts.cacheHits,
      gcPauseUs: counts.gcPauseUs,
      workerUseUs: workers.totals().useUs + this.exports.threads.totals().useUs,
      poolUseUs: pools.useUs,
      poolWaitUs: pools.waitUs,
      queueDepth: this.role?.backlog?.() ?? workers.waiting + this.exports.threads.waiting,
      diskUsedRatio: this.role?.diskUsedRatio?.() ?? 0,
    };
  }

  /** The usual request stays in this one generator, since each level of `yield*` is paid for at every resumption. */
  *serve(request: Request): Behaviour<Reply> {
    const { process, role, tenancy } = this;
    const { host } = process;
    const lateUs = transitUs(process.settings, request) + (tenancy ? tenancy.transitUs(request) : 0);
    if (lateUs > 0) yield wait(Math.min(lateUs, Math.max(0, request.deadlineUs - host.nowUs()) + LINGER_US));
    if (host.nowUs() >= request.deadlineUs) return 'deadline';
    if (handshakeFails(process.settings, request)) return 'handshake';

    const startUs = host.nowUs();
    const stampUs = process.stamp(startUs);
    const span = mix(request.key, Purpose.ServerSpan);
    const job: Job<Settings> = {
      request,
      span,
      wrong: null,
      blemish: null,
      admittedUs: startUs,
      settings: process.settings,
    };
    if (request.streamMs > 0)
      return this.record(
        this.spansOf(request.operation, 'server'),
        job,
        yield* this.exports.serve(job),
        startUs,
        stampUs,
      );
    const endpoint = this.endpoints.get(request.operation);
    if (!endpoint)
      return this.record(this.spansOf(request.operation, 'server'), job, 'unimplemented', startUs, stampUs);
    const { operation, plan } = endpoint;
    const delivered = this.queues.length > 0 && this.queues.includes(request.from);
    const spans = delivered ? endpoint.consumed : endpoint.served;

    const refusal = tenancy?.refusal(request);
    if (refusal) return this.record(spans, job, refusal, startUs, stampUs);
    if (!process.workers.take()) {
      const dropped = yield* awaitWorker(process, request);
      if (dropped) return this.record(spans, job, dropped, startUs, stampUs);
      job.admittedUs = host.nowUs();
      job.settings = process.settings;
    }
    const hurdle = rejection(process, request, stampUs) ?? role?.before?.(job, operation) ?? null;
    let reply: Reply | null = hurdle === null || typeof hurdle === 'string' ? hurdle : yield* hurdle;
    if (!reply) {
      const { settings } = process;
      let failure: Failure | null = null;
      if (delivered && settings.consumerBlocked) failure = yield* blockedHandler(process);
      else if (this.added) failure = yield* this.added.serve(job);
      if (!failure) {
        const cpuMs = medianCpuMs(settings, operation, request) * (tenancy ? tenancy.cpuTimes() : 1);
        if (cpuMs > 0) yield useCpu(heavyTailedUs(span, Purpose.CpuTime, cpuMs, operation.spread));
        const waitMs = medianWaitMs(settings, operation, request) + (tenancy ? tenancy.diskMs() : 0);
        if (waitMs > 0) yield wait(heavyTailedUs(span, Purpose.WaitTime, waitMs, operation.spread));
        if (throws(process, settings, job)) failure = 'internal';
      }
      for (let step = 0; step < plan.length && !failure; step++)
        failure = host.nowUs() >= request.deadlineUs ? 'deadline' : yield* runStep(plan[step] ?? [], job, host);
      reply = role?.after ? role.after(job, operation, failure ?? 'ok') : (failure ?? 'ok');
    }
    process.workers.release();
    this.record(spans, job, reply, startUs, stampUs);
    const received = reply === 'ok' ? asReceived(process.settings, request) : reply;
    return job.blemish !== null && received === 'ok' ? job.blemish : received;
  }

  private spansOf(name: string, kind: 'server' | 'consumer'): SpanWriter {
    return this.process.spans(name, kind, null);
  }

  private record(spans: SpanWriter, job: Job, reply: Reply, startUs: number, stampUs: number): Reply {
    const { process } = this;
    if (!process.observed) return reply;
    const durationUs = process.host.nowUs() - startUs;
    const code = codeOf(reply);
    process.host.served(durationUs, code !== null);
    spans.write(job.request.trace, job.span, job.request.key, stampUs, durationUs, code, 1, reply);
    recordAccess(process, job, code, durationUs);
    return reply;
  }
}

function roleOf(process: Process<Whole>, links: Links): Role<Settings> | null {
  switch (process.spec.kind) {
    case 'database':
      return process.system.platform ? new Statements(process) : new Database(process);
    case 'cache':
      return process.system.platform ? new KeyedCache(process) : new Cache(process);
    case 'queue':
      return new Broker(process, links);
    case 'provider':
      return new Provider(process);
    default:
      return process.system.platform ? new Member(process) : null;
  }
}
