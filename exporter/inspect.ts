import { appendFileSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOf, STORED_NAMES } from '../contract/evidence.js';
import { formatJsonLines } from '../contract/json-files.js';
import { packagePath } from '../contract/package.js';
import type { ExportFormat } from './selection.js';

export const inspect: ExportFormat = {
  showsLabels: 'Inspect scores each sample against a target that is stored with it',
  async write({ testbed, dir, cases }) {
    for await (const { id, partition, label, evidence } of cases) {
      if (!label) continue;
      mkdirSync(join(dir, 'cases', id), { recursive: true });
      for (const name of filesOf(evidence.task).map((file) => STORED_NAMES[file])) {
        writeFileSync(join(dir, 'cases', id, name), readFileSync(join(testbed.caseDir(id), name)));
      }
      const {
        prompt,
        format_version: _version,
        answer_schema: _schema,
        fields: _fields,
        ...particulars
      } = evidence.task;
      const sample = {
        id,
        input: `${prompt}\n\n${JSON.stringify(particulars)}`,
        target: [label.cause_id, ...(label.accepted ?? [])],
        metadata: {
          partition,
          category: label.category,
          origin: label.origin,
          allowed_causes: particulars.allowed_causes,
        },
      };
      appendFileSync(join(dir, 'dataset.jsonl'), formatJsonLines([sample]));
    }
    copyFileSync(packagePath('exporter', 'inspect-task.py'), join(dir, 'task.py'));
    return ['Run it from that folder with: inspect eval task.py --model PROVIDER/MODEL'];
  },
};
