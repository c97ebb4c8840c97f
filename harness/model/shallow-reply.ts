import { cutDeep, isTooDeep } from '../../contract/nesting.js';

/**
 * Cuts JSON that is nested too deep from each reply. The providers' packages would overflow the stack on it,
 * and a model's bad tool call would pass for the server's failure.
 */
export function withShallowReplies(inner: typeof fetch): typeof fetch {
  return async (...request) => {
    const response = await inner(...request);
    return new Response(shallowJson(await response.text()) || null, response);
  };
}

/** Text that needs no cut is left as it is, to the byte. */
function shallowJson(text: string): string {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    return text;
  }
  let cut = isTooDeep(parsed);
  // Some APIs give a call's arguments as JSON within a string.
  const shallow = JSON.stringify(cutDeep(parsed), (key, value) => {
    const kept = key === 'arguments' && typeof value === 'string' ? shallowJson(value) : value;
    cut ||= kept !== value;
    return kept;
  });
  return cut ? shallow : text;
}
