import type { Supervision } from '../../contract/progress.js';
import { connect } from './connection.js';

/** The oldest that BullMQ supports in full. */
const OLDEST = [6, 2] as const;

/** What the server is and, if the queue cannot rely on it, what to change. */
export async function inspectServer(
  url: string,
  supervision: Supervision,
): Promise<{ server: string; problem?: string }> {
  const redis = await connect(url, supervision);
  const info = await redis.info().finally(() => redis.disconnect());
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const server = field('valkey_version') ? `Valkey ${field('valkey_version')}` : `Redis ${field('redis_version')}`;
  const [major = 0, minor = 0] = (field('redis_version') ?? '').split('.').map(Number);
  if (major < OLDEST[0] || (major === OLDEST[0] && minor < OLDEST[1])) {
    return { server, problem: `Upgrade it to ${OLDEST.join('.')} or later.` };
  }
  if (field('cluster_enabled') === '1') return { server, problem: 'Use a single server, not a cluster.' };
  const policy = field('maxmemory_policy') ?? 'noeviction';
  if (policy === 'noeviction') return { server };
  return { server, problem: `Its maxmemory-policy is ${policy}, which can drop jobs. Set it to noeviction.` };
}
