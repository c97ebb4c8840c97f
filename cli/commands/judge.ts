import type { Command } from 'commander';
import { CALIBRATE_JUDGE, JUDGE } from '../../contract/options/scoring.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

const GRADE = 'judge runs/my-agent --model qwen3 --base-url http://localhost:8080/v1';
const CALIBRATE =
  'judge calibrate --model qwen3 --base-url http://localhost:8080/v1 --graded graded.csv --out calibration.json';

export default function (program: Command): void {
  const group = program
    .command('judge')
    .description("Have a model grade a run's explanations, as a secondary score.")
    .addHelpText('after', example(GRADE, CALIBRATE));

  withOptions(group.command('grade', { isDefault: true }), JUDGE)
    .description('Grade the explanations of right answers (the default). The same command again resumes.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example(GRADE))
    .perform(async (options, { json }) => {
      const { judge } = await import('../../api/judge.js');
      const { judgeText } = await import('../text/judge.js');
      printResult(await judge({ ...options, ...supervision() }), json, judgeText);
    });

  withOptions(group.command('calibrate'), CALIBRATE_JUDGE)
    .description("Measure a judge's agreement with expected grades. Exits with 1 if it is under 75% on any criterion.")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example(CALIBRATE))
    .perform(async (options, { json }) => {
      const { calibrateJudge } = await import('../../api/judge.js');
      const { calibrationText } = await import('../text/judge.js');
      const calibration = await calibrateJudge({ ...options, ...supervision() });
      printResult(calibration, json, calibrationText);
      if (!calibration.calibrated) process.exitCode = 1;
    });
}
