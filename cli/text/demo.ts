import type { DemoSummary } from '../../api/demo.js';
import { generateHeadline } from './generate.js';
import { leaderboardText } from './leaderboard.js';
import { reportText } from './report.js';

export function demoText({ testbed, leaderboard, report }: DemoSummary): string {
  return [generateHeadline(testbed), leaderboardText(leaderboard), reportText(report)].join('\n\n');
}
