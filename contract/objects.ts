import { z } from 'zod';
import { isoTime } from './format.js';

const kubernetesObject = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({ name: z.string(), labels: z.record(z.string(), z.string()).optional() }),
});
export type KubernetesObject = z.infer<typeof kubernetesObject>;

/** The label that holds an object's component. */
export const COMPONENT_LABEL = 'app';

export const objectStateSchema = z.object({
  time: isoTime.describe("When the object came to be so. Those that were there before have the window's start."),
  object: kubernetesObject.describe('A Kubernetes object or event, as the API server gives it.'),
  deleted: z.literal(true).optional().describe('If true, the object is gone, and this was its last state.'),
});
export type ObjectState = z.infer<typeof objectStateSchema>;
