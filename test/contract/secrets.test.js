import { expect, test } from 'vitest';
import { findFieldSecrets, findSecrets, placeholder } from '../../contract/secrets.js';

const JWT = 'eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRlLXVwIn0.c2ln';

test.each([
  ['sent to ada@example.com.', 'email', 'ada@example.com'],
  ['GET /reset?user=ada%40example.com&x=1', 'email', 'ada%40example.com'],
  [`logged in [${JWT}]`, 'token', JWT],
  ['Authorization: Bearer made-up-0123456789', 'token', 'made-up-0123456789'],
  ['Authorization: Basic bWFkZTp1cA==', 'token', 'bWFkZTp1cA=='],
  ['GET /cart?access_token=abc123def&page=2', 'token', 'abc123def'],
  ['login(username=ada, password=hunter)', 'password', 'hunter'],
  ['{"password": "two words"}', 'password', 'two words'],
  [String.raw`{\"password\":\"nested\",\"n\":\"1\"}`, 'password', 'nested'],
  ['postgres://shop:s3cr@t@db.example.com:5432/orders', 'password', 's3cr@t'],
  ['X-Api-Key: 0123456789abcdef', 'key', '0123456789abcdef'],
  ['using AKIAIOSFODNN7EXAMPLE', 'key', 'AKIAIOSFODNN7EXAMPLE'],
])('finds the secret in %s, and none once it is replaced', (text, kind, value) => {
  expect(findSecrets(text)).toEqual([{ kind, value, index: text.indexOf(value) }]);
  expect(findSecrets(text.replace(value, placeholder(kind, '0a1b2c3d')))).toEqual([]);
});

test.each([
  'password authentication failed for user "orders"',
  'invalid token: expired',
  'cache key=cart:1234 missed',
  'password=*****',
  'orders@database.us-west-2.example.com_Database::SQL',
  'task-0123456789abcdef0123456789 finished',
])('leaves %s alone', (text) => {
  expect(findSecrets(text)).toEqual([]);
});

test("a field's name can make its whole value a secret", () => {
  expect(findFieldSecrets('db.password', 'hunter')).toEqual([{ kind: 'password', value: 'hunter', index: 0 }]);
  expect(findFieldSecrets('db.password', placeholder('password', 'ab'))).toEqual([]);
  expect(findFieldSecrets('db.user', 'hunter')).toEqual([]);
});
