import { expect, test } from 'vitest';
import { runText } from '../../cli/text/run.js';

test("a long error is shortened, and keeps the program's last line before the advice", () => {
  const cause = "python3: can't open file '/tmp/case-folder/agnet.py': [Errno 2] No such file or directory";
  const advice =
    'The sandbox shows the programs on the PATH (activate a virtualenv first). For more, add --agent-dir DIR or --mount PATH.';
  const crashed = `Exit code 2.\n${'a warning\n'.repeat(100)}${cause}\n${advice}`;
  const text = runText({ statuses: { crashed: 1 }, first_errors: { crashed }, cost_usd: null });
  expect(text).toContain(`${cause} ${advice}`);
  expect(text.length).toBeLessThan(crashed.length);
});
