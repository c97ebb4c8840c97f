import type { System } from '../../../contract/system.js';
import { tableOf } from '../../../contract/tables.js';
import { mixText } from '../../../simulator/draws.js';
import { FILL } from '../../../simulator/subsystems/keyed-cache.js';
import { wordsOf } from '../speech/filters.js';
import type { Persona } from './cast.js';
import { keyedInteger, keyedPick } from './keyed.js';

const CHANGES_SOMETHING =
  /^(?:add|authori[sz]e|book|cancel|charge|check_?out|confirm|create|insert|order|pay|place|post|publish|record|renew|report|reserve|save|send|set|submit|update|upload)/i;
const INSERTS = /^(?:add|append|create|insert|record|save)/i;
const RESERVED = /^(?:order|user|group|table|check|limit|offset|window)$|\W|[A-Z]/;
const PREFIXES = ['/api', '/api/v1', '/v1', '/v2', '/internal'];
const OWNERS = ['account_id', 'customer_id', 'tenant_id', 'external_ref', 'region_id', 'batch_id'];
const COLUMNS = ['status', 'name', 'amount', 'quantity', 'kind', 'version', 'expires_at', 'details', 'currency'];

/** How an operation looks from outside, in each protocol. */
export interface Face {
  method: string;
  route: string;
  table: string;
  sql: string;
  command: string;
}

function statementOf(key: number, operation: string, table: string, writes: boolean): string {
  const ofTable = mixText(key, table);
  const owner = keyedPick(ofTable, 'owner', OWNERS);
  const from = keyedInteger(ofTable, operation, 0, COLUMNS.length - 2);
  const [first, second] = COLUMNS.slice(from, from + 2);
  if (writes && INSERTS.test(operation))
    return `INSERT INTO ${table} (${owner}, ${first}, ${second}) VALUES ($1, $2, $3) RETURNING id`;
  if (writes) return `UPDATE ${table} SET ${first} = $1, updated_at = now() WHERE id = $2`;
  return keyedPick(key, operation, [
    `SELECT id, ${first}, ${second} FROM ${table} WHERE ${owner} = $1`,
    `SELECT id, ${first}, ${second} FROM ${table} WHERE ${owner} = $1 ORDER BY created_at DESC LIMIT $2`,
    `SELECT t.id, t.${first}, t.${second} FROM ${table} t WHERE t.id = ANY($1) AND t.deleted_at IS NULL`,
  ]);
}

/** `owner` is the component that serves the operation. */
export function faceOf(system: System, { component, key }: Persona, operation: string): Face {
  const writes = system.components[component]?.operations[operation]?.writes ?? CHANGES_SOMETHING.test(operation);
  const posted = writes || CHANGES_SOMETHING.test(operation);
  const words = wordsOf(operation);
  const withId = !posted && keyedInteger(key, `${operation} id`, 0, 1) === 1;
  const table = tableOf(system, component, operation);
  return {
    method: posted ? 'POST' : 'GET',
    route: `${keyedPick(key, 'prefix', PREFIXES)}/${words.join('-')}${withId ? '/:id' : ''}`,
    table,
    sql: statementOf(key, operation, RESERVED.test(table) ? `"${table}"` : table, writes),
    command: writes || operation === FILL ? 'SET' : 'GET',
  };
}
