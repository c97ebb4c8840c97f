import { z } from 'zod';
import { event } from '../subsystem.js';

/** On a platform: harm that no user's request shows. No bundled stack has words for it, so agents do not see it. */
export const losses = {
  settings: {},
  events: {
    'work.lost': event("Users' messages, writes, or the usual runs of a job or client, will never be done.", {
      count: z.number(),
    }),
  },
};
