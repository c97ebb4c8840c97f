import { beatsFloor, readAudit } from '../contract/audit.js';
import { readCard } from '../contract/card.js';
import { checkName } from '../contract/case-record.js';
import { groupBy } from '../contract/group-by.js';
import { difficultySchema, type Label, partitionSchema } from '../contract/label.js';
import { HiddenTestbed, type PublicTestbed } from '../contract/testbed.js';
import type { Disclosure } from './disclosure.js';
import type { CoverageTable, TestbedFacts } from './site-data.js';

const MAX_SYSTEM_COLUMNS = 6;

function columnsOf(by: CoverageTable['by'], labels: Label[]): string[] {
  if (by !== 'system') {
    const known: string[] = by === 'partition' ? partitionSchema.options : difficultySchema.options;
    return known.filter((value) => labels.some((label) => label[by] === value));
  }
  const systems = [...groupBy(labels, ({ system }) => system)].sort(([, a], [, b]) => b.length - a.length);
  // A generated system has a case or two, and there can be hundreds of them.
  const common = systems.length > MAX_SYSTEM_COLUMNS ? systems.filter(([, cases]) => cases.length > 2) : systems;
  return common.slice(0, MAX_SYSTEM_COLUMNS).map(([system]) => system);
}

function coverageTable(
  by: CoverageTable['by'],
  categories: string[],
  all: Label[],
  disclosure: Disclosure,
): CoverageTable {
  const secretInAll = disclosure.secretCount(all);
  const cells = [...groupBy(all, (label) => `${label.category}\n${label[by]}`).values()];
  // Anyone can tell a case's system from its topology. And one hidden cell among zeros would stand out, so it is all or none.
  const safe =
    by !== 'system' &&
    cells
      .map((cell) => disclosure.secretCount(cell))
      .every((secret) => secret === 0 || disclosure.allowsSlice(secret, secretInAll));
  const labels = safe ? all : all.filter((label) => disclosure.opens(label));
  const values: (string | undefined)[] = columnsOf(by, labels);
  const columnOf = (label: Label) => values.find((value) => value === label[by]);
  if (labels.some((label) => columnOf(label) === undefined)) values.push(undefined);
  return {
    by,
    openOnly: labels.length < all.length,
    columns: values.map((value) => ({ value, title: value ?? (by === 'system' ? 'others' : 'unrated') })),
    counts: categories.map((category) =>
      values.map((value) => labels.filter((label) => label.category === category && columnOf(label) === value).length),
    ),
  };
}

function rejectionsOf(hidden: HiddenTestbed, { reveal }: Disclosure): TestbedFacts['rejections'] {
  if (!hidden.present) return undefined;
  const rejections = hidden.rejections();
  const reasons = checkName.options
    .map((reason) => ({ reason, scenarios: rejections.filter((rejection) => rejection.reason === reason).length }))
    .filter(({ scenarios }) => scenarios > 0);
  // A rejected scenario shares its fault, and may share its system, with the case that took its place.
  return { reasons, scenarios: reveal ? rejections : undefined };
}

export function testbedFacts(testbed: PublicTestbed, labels: Label[], disclosure: Disclosure): TestbedFacts {
  const { benchmark } = testbed;
  const audit = readAudit(testbed, { revealing: disclosure.reveal });
  const categories = Object.keys(benchmark.categories);
  return {
    benchmark,
    card: readCard(testbed),
    audit: audit && {
      passed: audit.passed,
      checks: audit.checks,
      shortcuts: audit.shortcuts.map((shortcut) => ({ ...shortcut, standing: beatsFloor(shortcut) })),
    },
    coverage: (['partition', 'difficulty', 'system'] as const).map((by) => ({
      ...coverageTable(by, categories, labels, disclosure),
      ...(labels.length < testbed.index.length && { openOnly: true }),
    })),
    rejections: rejectionsOf(new HiddenTestbed(testbed), disclosure),
  };
}
