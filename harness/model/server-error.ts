import { z } from 'zod';
import type { ServerReply } from './transport.js';

const reportSchema = z.object({
  message: z.string(),
  code: z.unknown().optional(),
  /** OpenRouter puts the words of the provider behind it here. */
  metadata: z.object({ raw: z.string() }).optional().catch(undefined),
});
const wrappedSchema = z.object({ error: reportSchema }).transform(({ error }) => error);
const bodySchema = z.union([
  wrappedSchema,
  z.tuple([wrappedSchema]).transform(([error]) => error),
  z.object({ choices: z.tuple([wrappedSchema]) }).transform(({ choices }) => choices[0]),
  reportSchema,
]);

/** The Responses API names a failure that comes with a 200. */
const STATUS_OF_CODE: Record<string, number> = { rate_limit_exceeded: 429, invalid_prompt: 400 };

/** The status that a failure stands for, and the server's reason: its message, or failing that all that it sent. */
export function readServerError({ status, text }: ServerReply): { status: number; reason: string | undefined } {
  let report: z.infer<typeof reportSchema>;
  try {
    report = bodySchema.parse(JSON.parse(text));
  } catch {
    return { status, reason: status < 400 ? undefined : text.replace(/\s+/g, ' ').trim() };
  }
  const inner = typeof report.code === 'number' ? report.code : STATUS_OF_CODE[String(report.code)];
  return {
    status: status < 400 ? (inner ?? status) : status,
    reason: [report.message, report.metadata?.raw ?? []].flat().join(': '),
  };
}

const MS_IN: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** Gemini's RetryInfo, and the words of OpenAI, Groq and Azure: "try again in 1m20.5s", "retry after 9 seconds". */
const STATED_WAIT = /(?:"retryDelay":\s*"|(?:retry|try again) (?:in|after) )((?:[\d.]+ ?(?:ms|[smh]))+)/gi;

/** The longest wait that a server asks for, in a header or in the body. */
export function statedWaitMs({ headers, text }: ServerReply): number | undefined {
  const header = headers.get('retry-after') || undefined;
  const inWords = [...text.matchAll(STATED_WAIT)].map(([, span = '']) =>
    [...span.toLowerCase().matchAll(/([\d.]+) ?(ms|[smh])/g)].reduce(
      (sum, [, count, unit = '']) => sum + Number(count) * (MS_IN[unit] ?? 0),
      0,
    ),
  );
  const waits = [
    // The header holds seconds or a date.
    Number.isNaN(Number(header)) ? Date.parse(header ?? '') - Date.now() : Number(header) * 1000,
    Number(headers.get('retry-after-ms') || undefined),
    ...inWords,
  ].filter((ms) => !Number.isNaN(ms));
  return waits.length > 0 ? Math.max(0, ...waits) : undefined;
}
