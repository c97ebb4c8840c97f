import { createInterface } from 'node:readline';
import { addAbortSignal, type Duplex, PassThrough } from 'node:stream';
import type Dockerode from 'dockerode';
import type { Recording } from '../simulator/recording.js';
import type { Order, Orders, Report } from './protocol.js';

const MAX_LAST_WORDS = 4000;

/**
 * The standard streams of one life of one container: orders go in; answers, spans and the log come out. They pass
 * through the engine, not the run's network, so they need no port and leave no trace in the telemetry.
 */
export class Channel {
  /** Settles when the process has ended and all that it wrote has been read. */
  readonly closed: Promise<void>;
  /** What the process wrote that was no report, such as a stack trace. */
  lastWords = '';
  private readonly waiting = new Map<number, (answer: never) => void>();
  private orders = 0;

  /** Attach before the container starts, so that nothing is missed. */
  static async attach(
    container: Dockerode.Container,
    { recording, cleared }: { recording: Recording; cleared: AbortSignal },
  ): Promise<Channel> {
    const socket = await container.attach({ stream: true, hijack: true, stdin: true, stdout: true, stderr: true });
    return new Channel(container, addAbortSignal(cleared, socket as Duplex), recording);
  }

  private constructor(
    container: Dockerode.Container,
    private readonly socket: Duplex,
    private readonly recording: Recording,
  ) {
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    container.modem.demuxStream(socket, stdout, stderr);
    createInterface({ input: stdout }).on('line', (line) =>
      this.read(line, (log) => recording.events.push(JSON.parse(log).record)),
    );
    createInterface({ input: stderr }).on('line', (line) => this.read(line, (text) => this.take(JSON.parse(text))));
    // A broken socket also closes, and that is how it is noticed.
    socket.on('error', () => {});
    socket.on('end', () => socket.destroy());
    this.closed = new Promise((resolve) => socket.on('close', () => setImmediate(resolve)));
    socket.write('\n');
  }

  /** Gives null if the process ends before it answers. */
  ask<Name extends keyof Orders>(
    name: Name,
    ...[argument]: Parameters<Orders[Name]>
  ): Promise<{ answer: Awaited<ReturnType<Orders[Name]>> } | null> {
    const order: Order = { id: this.orders++, name, argument };
    this.socket.write(`${JSON.stringify(order)}\n`);
    return new Promise((resolve) => {
      this.waiting.set(order.id, resolve);
      this.closed.then(() => resolve(null));
    });
  }

  private read(line: string, parse: (line: string) => void): void {
    try {
      parse(line);
    } catch {
      this.lastWords = `${this.lastWords}${line}\n`.slice(-MAX_LAST_WORDS);
    }
  }

  private take(report: Report): void {
    if ('span' in report) {
      this.recording.spans.push(report.span);
      return;
    }
    this.waiting.get(report.id)?.(report as never);
    this.waiting.delete(report.id);
  }
}
