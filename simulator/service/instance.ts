import type { Operation } from '../../contract/system.js';
import { chance, heavyTailedUs, mix, mixText, Purpose } from '../draws.js';
import { type Behaviour, type Host, type Request, useCpu, wait } from '../effects.js';
import { codeOf, failed, type Reply } from '../failures.js';
import type { Stage } from '../play.js';
import { covers, type Settings } from '../settings.js';
import type { Readings } from '../telemetry/scrape.js';
import { Broker } from './broker.js';
import { BulkExports } from './bulk-exports.js';
import { Cache } from './cache.js';
import { type CallPlan, type Job, planCalls, runStep } from './call-plan.js';
import { Database } from './database.js';
import { Housekeeping } from './housekeeping.js';
import { rejection, transitUs } from './ingress.js';
import { Links } from './links.js';
import { Process } from './process.js';
import { Provider } from './provider.js';
import type { Role } from './role.js';
import { exceptionText } from './wording.js';

const ACCESS_LOG_SHARE = 0.02;
const SLOW_REQUEST_US = 1_000_000;
/** A request that never arrives is forgotten a little after its caller has given up. */
const LINGER_US = 50_000;

interface Endpoint {
  operation: Operation;
  plan: CallPlan;
}

/** One life of one instance of a component. Both runtimes run exactly this. */
export class Instance {
  private readonly process: Process;
  private readonly links: Links;
  private readonly exports: BulkExports;
  private readonly role: Role | null;
  private readonly endpoints = new Map<string, Endpoint>();
  private readonly queues = new Set<string>();

  constructor(host: Host, stage: Stage, component: string, instance: string, settings: Settings) {
    this.process = new Process(host, stage, component, instance, settings);
    this.links = new Links(this.process);
    this.exports = new BulkExports(this.process);
    this.role = roleOf(this.process, this.links);
    for (const [name, operation] of Object.entries(this.process.spec.operations)) {
      this.endpoints.set(name, { operation, plan: planCalls(operation.calls, this.links) });
    }
    for (const [name, { consumer }] of Object.entries(stage.system.components)) {
      if (consumer?.startsWith(`${component}.`)) this.queues.add(name);
    }
    this.process.log('info', 'listening for requests');
    host.spawn(new Housekeeping(this.process, this.role, this.links).run());
  }

  configure(settings: Settings): void {
    this.process.settings = settings;
    this.links.applySettings();
    this.exports.applySettings();
  }

  readings(): Readings {
    const { counts, workers } = this.process;
    const pools = this.links.totals();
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

  *serve(request: Request): Behaviour<Reply> {
    const { process } = this;
    const { host, workers } = process;
    const lateUs = transitUs(process.settings, request);
    if (lateUs > 0) yield wait(Math.min(lateUs, Math.max(0, request.deadlineUs - host.nowUs()) + LINGER_US));
    if (host.nowUs() >= request.deadlineUs) return 'deadline';
    if (chance(request.key, Purpose.Handshake, process.settings.expiredShare)) return 'handshake';

    const startUs = host.nowUs();
    const stampUs = process.stamp(startUs);
    const job: Job = { request, span: mix(request.key, Purpose.ServerSpan), wrong: null };
    if (request.streamMs > 0) {
      const exported = yield* this.exports.serve(job);
      this.record(job, exported, stampUs, host.nowUs() - startUs);
      return exported;
    }
    const endpoint = this.endpoints.get(request.operation);
    if (!endpoint) throw new Error(`${process.component} has no operation ${request.operation}`);
    let reply: Reply;
    if (
      workers.take() ||
      (workers.waiting < process.spec.max_waiting && (yield* workers.queue(request.deadlineUs - startUs)))
    ) {
      const work = this.work(job, endpoint);
      reply =
        rejection(process, request) ?? (yield* this.role ? this.role.handle(job, endpoint.operation, work) : work);
      workers.release();
    } else {
      reply = host.nowUs() >= request.deadlineUs ? 'deadline' : 'overloaded';
      process.log('warn', `dropped ${request.operation}: all ${process.spec.workers} workers are busy`, request.trace);
    }
    if (process.observed) this.record(job, reply, stampUs, host.nowUs() - startUs);
    if (reply !== 'ok') return reply;
    if (this.affects(process.settings.unreadableReplies, request)) return 'unreadable';
    return this.affects(process.settings.wrongResults, request) ? 'wrong' : 'ok';
  }

  private *work(job: Job, { operation, plan }: Endpoint): Behaviour<Reply> {
    const { process } = this;
    const { host, settings, spec } = process;
    const { request, span } = job;
    if (settings.consumerBlocked && this.queues.has(request.from)) {
      while (process.settings.consumerBlocked) yield wait(1_000_000);
      return 'deadline';
    }
    const extra = this.affects(settings.extraWork, request) ? settings.extraWork : null;
    const cpuMs = operation.cpu_ms + (extra?.cpuMs ?? 0);
    const waitMs = operation.wait_ms + (extra?.waitMs ?? 0) + settings.contentionMs;
    if (cpuMs > 0) yield useCpu(heavyTailedUs(span, Purpose.CpuTime, cpuMs, operation.spread));
    if (waitMs > 0) yield wait(heavyTailedUs(span, Purpose.WaitTime, waitMs, operation.spread));
    const throws = this.affects(settings.exceptions, request);
    if (throws || chance(span, Purpose.StrayServe, spec.error_rate)) {
      const text = exceptionText(throws ? process.key + mixText(0, request.operation) : span);
      const runsOwnCode = spec.kind === 'service' || spec.kind === 'gateway';
      process.log(
        'error',
        runsOwnCode ? `unhandled error in ${request.operation}: ${text}` : `${request.operation} was aborted`,
        request.trace,
      );
      return 'internal';
    }
    for (const step of plan) {
      if (host.nowUs() >= request.deadlineUs) return 'deadline';
      const failure = yield* runStep(step, job, host);
      if (failure) return failure;
    }
    return 'ok';
  }

  private affects(setting: { operation: string | null; share: number } | null, request: Request): boolean {
    return (
      setting !== null &&
      covers(setting.operation, request.operation) &&
      chance(request.input, Purpose.Input, setting.share)
    );
  }

  private record({ request, span }: Job, reply: Reply, startUs: number, durationUs: number): void {
    const { process } = this;
    const { operation, trace } = request;
    const code = codeOf(reply);
    process.host.served(durationUs, failed(reply));
    process.host.span({
      trace,
      id: span,
      parent: request.key,
      component: process.component,
      instance: process.instance,
      name: operation,
      kind: this.queues.size > 0 && this.queues.has(request.from) ? 'consumer' : 'server',
      peer: null,
      startUs,
      durationUs,
      code,
      attempt: 1,
    });
    const slow = durationUs > SLOW_REQUEST_US;
    if (slow || chance(span, Purpose.AccessLog, ACCESS_LOG_SHARE)) {
      process.log(
        slow ? 'warn' : 'info',
        `served ${operation} with ${code ?? 'OK'} in ${Math.round(durationUs / 1000)} ms`,
        trace,
      );
    }
  }
}

function roleOf(process: Process, links: Links): Role | null {
  switch (process.spec.kind) {
    case 'database':
      return new Database(process);
    case 'cache':
      return new Cache(process);
    case 'queue':
      return new Broker(process, links);
    case 'provider':
      return new Provider(process);
    default:
      return null;
  }
}
