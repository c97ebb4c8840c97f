/** Cuts off a heavy query. Every loop over a case's lines, spans or points steps it. */
export interface Deadline {
  step(): void;
}

export interface Query {
  method: string;
  /** Not yet decoded. */
  path: string;
  /** Those of the address and of a form. */
  params: URLSearchParams;
  accept: string;
  body: Buffer;
  deadline: Deadline;
}

export class Reply {
  /** Discovery and health checks tell nothing of the case, and count against no limit. */
  free = false;

  constructor(
    readonly text: string,
    readonly type = 'text/plain; charset=utf-8',
    readonly status = 200,
  ) {}
}

export const json = (value: unknown, status = 200) => new Reply(JSON.stringify(value), 'application/json', status);

/** How Prometheus and Loki wrap an answer. */
export const success = (data: unknown) => ({ status: 'success', data });

export const free = (value: unknown): Reply =>
  Object.assign(value instanceof Reply ? value : json(value), { free: true });

/** An error that each API puts into its own form. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The real server would answer, and this one cannot. Its status is one that clients do not retry. */
export class Unsupported extends Refusal {
  constructor(
    readonly missing: string,
    status = 400,
  ) {
    super(status, `not supported by this server: ${missing}`);
  }
}

export const badRequest = (message: string) => new Refusal(400, message);

export interface Api {
  answer(query: Query): Reply | Promise<Reply>;
  refuse(refusal: Refusal, query: Pick<Query, 'path'>): Reply;
}

/** By path, in which `*` stands for one segment. What is not a `Reply` is sent as JSON. */
export type Routes = Record<string, (query: Query, ...segments: string[]) => unknown>;

export function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw badRequest(`"${segment}" is not a valid part of a path`);
  }
}

export function routed(routes: Routes): Api['answer'] {
  const table = Object.entries(routes).map(
    ([path, serve]) => [new RegExp(`^${path.replaceAll('*', '([^/]+)')}/?$`), serve] as const,
  );
  return async (query) => {
    const [pattern, serve] = table.find(([known]) => known.test(query.path)) ?? [];
    if (!pattern || !serve || !['GET', 'HEAD', 'POST'].includes(query.method))
      throw new Unsupported(`${query.method} ${query.path}`, 404);
    const value = await serve(query, ...(pattern.exec(query.path) ?? []).slice(1).map(decoded));
    return value instanceof Reply ? value : json(value);
  };
}

/** A parameter that is a whole number of 0 or more. */
export function wholeParam({ params }: Query, name: string): number | undefined {
  const text = params.get(name);
  if (text && !/^\d+$/.test(text)) throw badRequest(`invalid ${name}: "${text}" is not a whole number`);
  return text ? Number(text) : undefined;
}
