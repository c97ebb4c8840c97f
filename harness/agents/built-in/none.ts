import { NO_FAULT } from '../../../contract/task.js';
import type { BuiltIn } from './built-in.js';

/** The do-nothing floor. */
export const none: BuiltIn = { version: '1', usesCatalog: false, diagnose: () => ({ cause_id: NO_FAULT }) };
