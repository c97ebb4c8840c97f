import type { Command } from 'commander';
import { CALIBRATE_JUDGE, CALIBRATE_MAPPER, JUDGE, MAP_REPORTS } from '../../contract/options/scoring.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

const GRADE = 'judge runs/my-agent --model qwen3 --base-url http://localhost:8080/v1';
const CALIBRATE =
  'judge calibrate --model qwen3 --base-url http://localhost:8080/v1 --graded graded.csv --out calibration.json';

export default function (program: Command): void {
  const group = program
    .command('judge')
    .description("Have a model grade a run's explanations, as a secondary score, or map its reports.")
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

  withOptions(group.command('map'), MAP_REPORTS)
    .description("Map a prose run's reports again, or correct their mappings. No agent is run.")
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      example(
        'judge map runs/holmes --model qwen3 --base-url http://localhost:8080/v1',
        'judge map runs/holmes --corrections corrections.csv',
      ),
    )
    .perform(async (options, { json }) => {
      const { mapReports } = await import('../../api/map-reports.js');
      const { mappingText } = await import('../text/mapper.js');
      const summary = await mapReports({ ...options, ...supervision() });
      printResult(summary, json, mappingText);
      if (summary.outcomes.unmapped) process.exitCode = 1;
    });

  withOptions(group.command('calibrate-mapper'), CALIBRATE_MAPPER)
    .description("Measure a mapper's agreement on the built-in reports. Exits with 1 if it is under 95%.")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('judge calibrate-mapper --model qwen3 --base-url http://localhost:8080/v1'))
    .perform(async (options, { json }) => {
      const { calibrateMapper } = await import('../../api/map-reports.js');
      const { mapperCalibrationText } = await import('../text/mapper.js');
      const calibration = await calibrateMapper({ ...options, ...supervision() });
      printResult(calibration, json, mapperCalibrationText);
      if (!calibration.calibrated) process.exitCode = 1;
    });
}
