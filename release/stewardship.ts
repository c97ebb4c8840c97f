import { type Stewardship, stewardshipSchema } from '../contract/benchmark.js';
import { InputError } from '../contract/errors.js';
import type { Stewards } from '../contract/manifest.js';

const SUBMISSION_LIMIT = 3;
const REVIEW_AFTER_MS = 365 * 86_400_000;
const RETIREMENT =
  'Retire this release when its test labels or its seed become public, when a probe finds it in a model, or when the best agent scores 90% or more.';

export function checkedStewardship(given: Stewardship = {}): Stewardship {
  const parsed = stewardshipSchema.safeParse(given, { reportInput: true });
  if (parsed.success) return parsed.data;
  const flagOf = (path: PropertyKey[]) => `--${String(path[0]).replaceAll('_', '-')}`;
  throw new InputError(
    parsed.error.issues
      .map(({ path, message, input }) => `${flagOf(path)}: ${message} (found ${JSON.stringify(input)})`)
      .join('\n'),
  );
}

/** Each rule comes from the first that sets it: the command, the spec, the release before, or the default. */
export function stewardsOf(
  given: Stewardship,
  spec: Stewardship = {},
  before: Stewards | undefined,
  now: Date,
): Stewards {
  return {
    owner: given.owner ?? spec.owner ?? before?.owner ?? null,
    review_date:
      given.review_date ?? spec.review_date ?? new Date(now.getTime() + REVIEW_AFTER_MS).toISOString().slice(0, 10),
    submission_limit: given.submission_limit ?? spec.submission_limit ?? before?.submission_limit ?? SUBMISSION_LIMIT,
    retirement: given.retirement ?? spec.retirement ?? before?.retirement ?? RETIREMENT,
  };
}
