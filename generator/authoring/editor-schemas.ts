import { z } from 'zod';
import { faultSchema } from '../../contract/fault.js';
import { specSchema } from '../../contract/spec.js';
import { systemSchema } from '../../contract/system.js';

/** JSON Schemas of the files that users write, by name. A spec may take any key from the spec that it extends. */
export function editorSchemas(): Record<'system' | 'fault' | 'spec', z.core.JSONSchema.JSONSchema> {
  const asWritten = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return { system: asWritten(systemSchema), fault: asWritten(faultSchema), spec: asWritten(specSchema.partial()) };
}
