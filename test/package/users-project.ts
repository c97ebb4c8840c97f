// A user's program. The test copies it into a project that has installed the package, compiles it there and runs it.
import { type GenerateOptions, generate, InputError, report, run, score } from 'faultbed';

const options: GenerateOptions = { spec: 'smoke', seed: 'a test of the package', out: 'bed' };
const cases: number = (await generate(options)).cases;
const answered = (await run({ testbed: 'bed', agent: 'none', out: 'none' })).statuses.answered;
const accuracy: number | null = (await score({ run: 'none' })).accuracy.estimate;
await report({ runs: ['none'], out: 'site' });

// @ts-expect-error The compiler knows the runtimes, so the package's types were found.
const refused = await generate({ runtime: 'kubernetes', out: 'other' }).catch((error) => error instanceof InputError);

export const findings = { cases, answered, accuracy, refused };
