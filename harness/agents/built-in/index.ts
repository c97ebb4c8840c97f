import { alertCount } from './alert-count.js';
import type { BuiltIn } from './built-in.js';
import { frequency } from './frequency.js';
import { investigator } from './investigator/investigator.js';
import { nSigma } from './n-sigma.js';
import { none } from './none.js';
import { random } from './random.js';
import { robustScale } from './robust-scale.js';
import { traceRule } from './trace-rule.js';

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  ['none', none],
  ['random', random],
  ['frequency', frequency],
  ['n-sigma', nSigma],
  ['robust-scale', robustScale],
  ['alert-count', alertCount],
  ['trace-rule', traceRule],
  ['investigator', investigator],
]);
