// Usage: node .ci/tally.js VITEST_JSON VITEST_EXIT_CODE
// Prints the closing count. A skip counts as a failure, and so does a run that failed outside any test.
import { existsSync, readFileSync } from 'node:fs';

const [report, exitCode] = process.argv.slice(2);
const files = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).testResults : [];
const tests = files.flatMap((file) => file.assertionResults);
const passed = tests.filter(({ status }) => status === 'passed').length;

const failures = [
  ...tests.filter(({ status }) => status !== 'passed').map(({ status, fullName }) => `${status}: ${fullName}`),
  ...files.filter((file) => file.assertionResults.length === 0).map(({ name }) => `ran no test: ${name}`),
];
if (failures.length === 0 && (exitCode !== '0' || passed === 0)) {
  failures.push(`the test run ended with exit code ${exitCode} after ${passed} tests`);
}
for (const failure of failures) console.log(failure);
console.log(`${passed} passed, ${failures.length} failed`);
process.exitCode = failures.length > 0 ? 1 : 0;
