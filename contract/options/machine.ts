import type { Declarations } from './declaration.js';

export const DOCTOR = {
  /** A Redis or Valkey server to try. Without one, none is contacted. */
  redis: { help: 'also try this Redis or Valkey server, and fail if it will not do', flag: '--redis <url>' },
} as const satisfies Declarations;

/** What a worker lets a coordinator do with its machine. */
export const PERMISSIONS = {
  allowCommands: {
    help: 'run the command and module agents named by anyone who can write to that Redis',
    flag: '--allow-commands',
    type: 'switch',
  },
  /** Model servers, beside the providers' own, that the worker may call with its keys. */
  allowBaseUrls: {
    help: "a model server that may be called with this machine's keys; may be repeated",
    flag: '--allow-base-url <url>',
    type: 'list',
  },
} as const satisfies Declarations;

export const WORKER = {
  redis: { help: 'the Redis or Valkey server', flag: '--redis <url>', required: true, variable: 'FAULTBED_REDIS' },
  workers: { help: 'jobs at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
  catalog: { help: 'this machine\'s copy of the catalog that "generate" is given', flag: '--catalog <dir>' },
  ...PERMISSIONS,
} as const satisfies Declarations;
