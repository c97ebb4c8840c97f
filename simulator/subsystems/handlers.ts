import { z } from 'zod';
import type { Operation } from '../../contract/system.js';
import { chance, mixText, Purpose, uniform } from '../draws.js';
import type { Request } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job } from '../service/role.js';
import {
  amount,
  covers,
  event,
  rules,
  type SettingsOf,
  scope,
  share,
  struckShare,
  total,
  wording,
} from '../subsystem.js';

const someInputs = z.strictObject({ operation: scope, share });

/** An operation's own code: the time that it takes, and what comes of it. */
export const handlers = {
  settings: {
    extraWork: rules(
      z.strictObject({
        operation: scope,
        share: share.default(1),
        waitMs: amount.default(0),
        cpuMs: amount.default(0),
      }),
      'More time spent on some requests.',
    ),
    contentionMs: total(amount, 'A small wait added to every request, as from a busy neighbour.'),
    exceptions: rules(someInputs, 'The share of inputs on which the handler throws.'),
    unreadableReplies: rules(someInputs, 'The share of inputs whose reply callers cannot decode.'),
    wrongResults: rules(someInputs, 'The share of inputs that succeed with a wrong value.'),
  },
  events: {
    'handler.threw': event('The handler of a service or gateway threw.', { operation: z.string(), exception: wording }),
    'handler.aborted': event('A store or a queue gave up on a request.', { operation: z.string() }),
  },
};

type Own = SettingsOf<typeof handlers>;

function strikes(layers: Own['exceptions'], { operation, input }: Request): boolean {
  return chance(input, Purpose.Input, struckShare(layers, 'operation', operation));
}

function extraMs({ extraWork }: Own, { operation, input }: Request, kind: 'cpuMs' | 'waitMs'): number {
  let ms = 0;
  for (const extra of extraWork)
    if (covers(extra.operation, operation) && chance(input, Purpose.Input, extra.share)) ms += extra[kind];
  return ms;
}

export function medianCpuMs(settings: Own, operation: Operation, request: Request): number {
  return operation.cpu_ms + extraMs(settings, request, 'cpuMs');
}

export function medianWaitMs(settings: Own, operation: Operation, request: Request): number {
  return operation.wait_ms + extraMs(settings, request, 'waitMs') + settings.contentionMs;
}

/** Says whether the handler throws, under the settings that it began with, and records it if so. */
export function throws(process: Process<typeof handlers>, settings: Own, { request, span }: Job): boolean {
  const { operation, trace } = request;
  const always = strikes(settings.exceptions, request);
  if (!always && !chance(span, Purpose.StrayServe, process.errorRate)) return false;
  if (process.spec.kind === 'service' || process.spec.kind === 'gateway') {
    const exception = uniform(always ? process.key + mixText(0, operation) : span, Purpose.Wording);
    process.emit('handler.threw', { operation, exception }, trace);
  } else process.emit('handler.aborted', { operation }, trace);
  return true;
}

/** What the caller makes of a reply that the server took for a success. */
export function asReceived(settings: Own, request: Request): Reply {
  if (strikes(settings.unreadableReplies, request)) return 'unreadable';
  return strikes(settings.wrongResults, request) ? 'wrong' : 'ok';
}
