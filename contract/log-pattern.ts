const SOURCE_LINE = String.raw`\w\.(?:java|kt|scala|go|py|[cm]?js|ts|rb|cs|php|rs|lua|cc|cpp):\d+|\.py\\?", line \d+`;
const POD_SUFFIX = String.raw`(?<=\w-)[b-z\d]{8}-[b-z\d]{5}\b`;
const UUID = String.raw`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`;
const NUMBER = String.raw`\b[0-9a-f]{8,}\b|\d+(?:\.\d+)*`;
const MASKED = new RegExp(`(${SOURCE_LINE})|${UUID}|${POD_SUFFIX}|${NUMBER}`, 'g');

const PAYLOAD_KEY = String.raw`\b(?:payload|body|params|parameters|args|input|request|response|data)"?[:=] ?`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const NESTED = String.raw`[[{](?:[^[\]{}]|[[{][^[\]{}]*[\]}])*[\]}]`;
const USER_AGENT = '"(?:Mozilla|okhttp|curl)/[^"]*"';
/** What follows a key that names a payload, a document within a sentence, a statement's text values, and a browser. */
const PAYLOADS = new RegExp(
  String.raw`(?<=${PAYLOAD_KEY})(?:${QUOTED}|${NESTED})|(?<=\w:? )(?=\{")${NESTED}|(?<=[=,] |VALUES \()'[^']*'|${USER_AGENT}`,
  'gi',
);

/**
 * A log message with its numbers, ids and payloads masked, so that lines from one statement group together. The number
 * of a source line stays, since it tells statements apart.
 */
export function logPattern(message: string): string {
  return message.replace(PAYLOADS, '#').replace(MASKED, (_, sourceLine?: string) => sourceLine ?? '#');
}
