import { type Deadline, Refusal } from './api.js';

export const QUERY_TIMEOUT_S = 10;
const STEPS_BETWEEN_LOOKS = 16;

export function deadlineIn(seconds = QUERY_TIMEOUT_S): Deadline {
  const endMs = performance.now() + 1000 * seconds;
  let steps = 0;
  return {
    step() {
      if (steps++ % STEPS_BETWEEN_LOOKS === 0 && performance.now() > endMs)
        throw new Refusal(422, `the query was cut off after ${seconds} s. Narrow it`);
    },
  };
}
