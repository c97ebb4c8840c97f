import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { modelOptions } from '../run-options.js';
import { scoringOptions } from '../scoring-options.js';
import { printResult, supervision } from '../terminal.js';

const GRADE = 'judge runs/my-agent --model qwen3 --base-url http://localhost:8080/v1';
const CALIBRATE =
  'judge calibrate --model qwen3 --base-url http://localhost:8080/v1 --graded graded.csv --out calibration.json';

function judgeOptions(command: Command): Command {
  command.requiredOption('--model <id>', 'the judge: a model at Anthropic or on an OpenAI-compatible server');
  return modelOptions(command).option('--workers <n>', 'requests at once (default: 4)', positiveInteger);
}

export default function (program: Command): void {
  const group = program
    .command('judge')
    .description("Have a model grade a run's explanations, as a secondary score.")
    .addHelpText('after', example(GRADE, CALIBRATE));

  scoringOptions(judgeOptions(group.command('grade', { isDefault: true })))
    .description('Grade the explanations of right answers (the default). The same command again resumes.')
    .argument('<run>', "the run's folder")
    .option('--calibration <file>', 'from "judge calibrate --out" (default: calibrate on the built-in fixtures first)')
    .addHelpText('after', example(GRADE))
    .action(async (run: string, options) => {
      const { judge } = await import('../../api/judge.js');
      const { judgeText } = await import('../text/judge.js');
      printResult(await judge({ run, ...options, ...supervision() }), options.json, judgeText);
    });

  judgeOptions(group.command('calibrate'))
    .description("Measure a judge's agreement with expected grades. Exits with 1 if it is under 75% on any criterion.")
    .option('--graded <file>', 'your own graded explanations, as CSV or JSON Lines (default: the built-in fixtures)')
    .option('--testbed <dir>', 'the testbed whose cases the graded file names')
    .option('--out <file>', 'save the result, for "judge --calibration"')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example(CALIBRATE))
    .action(async (options) => {
      const { calibrateJudge } = await import('../../api/judge.js');
      const { calibrationText } = await import('../text/judge.js');
      const calibration = await calibrateJudge({ ...options, ...supervision() });
      printResult(calibration, options.json, calibrationText);
      if (!calibration.calibrated) process.exitCode = 1;
    });
}
