// Measures the speed targets side by side. Usage: npm run bench -- --help
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { positiveInteger } from '../../cli/arguments.js';
import { printResult, table } from '../../cli/terminal.js';
import { againstInspect } from './against-inspect.js';
import { disk, expert, realTime, twoWorkers } from './generation.js';
import { memory, moreCases } from './growth.js';
import type { Figure, Row } from './row.js';
import { moreComponents, telemetry } from './simulator.js';
import { help } from './start-up.js';
import { type Sizes, Testbeds } from './testbeds.js';

/** The quickest come first. */
const ROWS = {
  help,
  telemetry,
  components: moreComponents,
  'real-time': realTime,
  expert,
  workers: twoWorkers,
  disk,
  inspect: againstInspect,
  cases: moreCases,
  memory,
} satisfies Record<string, Row>;

const SIZES = {
  small: { standardCases: 18, growthCases: 20, growthIsStandard: false, rounds: 1 },
  medium: { standardCases: 54, growthCases: 500, growthIsStandard: false, rounds: 3 },
  full: { standardCases: 486, growthCases: 500, growthIsStandard: true, rounds: 5 },
} satisfies Record<string, Sizes>;

const program = new Command('npm run bench --')
  .description('Measure the speed targets. The exit code is 1 if one is missed or could not be measured.')
  .addArgument(new Argument('[rows...]', 'only these rows').choices(Object.keys(ROWS)))
  .addOption(new Option('--size <name>', 'how much to generate').choices(Object.keys(SIZES)).default('medium'))
  .option('--standard-cases <n>', "standard cases to time, instead of the size's number", positiveInteger)
  .option('--growth-cases <n>', 'cases in the smaller testbed of the cases and memory rows, likewise', positiveInteger)
  .option('--standard <testbed>', 'a standard testbed made earlier, for the disk and inspect rows')
  .option('--seed <seed>', 'the seed of every testbed and system (default: a fresh one)')
  .option('--json', 'print the figures as JSON')
  .addHelpText('after', '\nExample:\n  npm run bench -- help telemetry --size small')
  .parse();
const { size, standard, json, seed = randomBytes(8).toString('hex'), ...counts } = program.opts();
const chosen = Object.entries(ROWS).filter(([name]) => program.args.length === 0 || program.args.includes(name));

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)} at the start`;
const scratchDir = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));
process.on('exit', () => rmSync(scratchDir, { recursive: true, force: true, maxRetries: 3 }));
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => process.exit(130));
const testbeds = new Testbeds(scratchDir, { ...SIZES[size as keyof typeof SIZES], ...counts }, seed, standard);

const figures: Figure[] = [];
for (const [name, row] of chosen) {
  const startMs = performance.now();
  let said: string;
  try {
    const measured = await row(testbeds);
    figures.push(...measured);
    said = measured.map((figure) => `${figure.measured} (${figure.basis})`).join('; ');
  } catch (error) {
    // One row's failure should not cost the others their figures.
    figures.push({ work: name, measured: 'not measured', target: '', met: false, basis: '' });
    said = (error as Error).message;
  }
  process.stderr.write(`${name}, in ${Math.round((performance.now() - startMs) / 1000)} s: ${said}\n`);
}

printResult({ machine, size, seed, figures }, json, () => {
  const rows = figures.map(({ work, measured, target, met, basis }) => [
    work,
    measured,
    target,
    met ? 'met' : 'MISSED',
    basis,
  ]);
  return `${machine}; size ${size}, seed ${seed}\n\n${table([['work', 'measured', 'target', '', 'from'], ...rows])}`;
});
process.exitCode = figures.every(({ met }) => met) ? 0 : 1;
