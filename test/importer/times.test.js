import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isoOfNs, nsOfIso, secondsOfNs } from '../../contract/nanoseconds.js';
import { BadRow } from '../../importer/files/bad-row.js';
import { TimeReader } from '../../importer/files/times.js';

const read = (text, settings) => isoOfNs(new TimeReader(settings).read(text));
const berlin = { zone: 'Europe/Berlin', near: nsOfIso('2027-01-01T00:00:00Z') };

test.each([
  '2026-12-14T09:05:07Z',
  '2026-12-14 10:05:07',
  '2026-12-14T14:35:07+0530',
  '2026-12-14 04:05:07 -05:00',
  '2026/12/14 10:05:07',
  '14.12.2026 10:05:07',
  '12/14/2026 10:05:07 AM',
  '14/Dec/2026:09:05:07 +0000',
  'Mon, 14 Dec 2026 09:05:07 GMT',
  'December 14, 2026 10:05:07',
  'Dec 14 10:05:07',
  '2026-12-14 09:05:07 +0000 UTC m=+0.125',
  '2026-12-14 04:05:07 EST',
  '2026-12-14 11:05:07 GMT+2',
  '2026-12-14 18:05:07 Asia/Tokyo',
  '2026-12-14T10:05:07+01:00[Europe/Paris]',
  'Mon Dec 14 01:05:07 PST 2026',
  'Mon Dec 14 2026 10:05:07 GMT+0100 (Central European Standard Time)',
  'Dec 14, 2026 @ 10:05:07.000',
  '14-Dec-26 10:05:07',
  '12/14/2026 6:05:07 p.m. JST',
  '26-Dec-14 10:05:07',
  '14 Dec 26 09:05:07 UTC',
  'December 14th 2026, 10:05:07.000',
  '2026-12-14 04:05:07 PET',
  '2026-12-14 04:05:07 [EST]',
  '2026-12-14 04:05:07, EST',
  '2026-12-14 09:05:07 (UTC)',
  '2026-12-14 11:05:07 (UTC+02:00)',
  '2026-12-14 11:05:07 UTC +02:00',
  '2026-12-14 11:05:07  +0200',
  '2026-12-14 11:05:07 +2:00',
  '2026-12-14T08:05:07−01:00',
  '26/12/14 10:05:07',
  '14.12.26 10:05:07',
  '20261214T090507Z',
  '20261214100507',
  '1797239107',
  '1797239107000',
  '1797239107000000',
])('%s is read as the same instant', (text) => {
  expect(read(text, berlin)).toBe('2026-12-14T09:05:07.000Z');
});

test('every nanosecond survives, as a count, as seconds and as text', () => {
  const times = fc.bigInt({ min: 10n ** 18n, max: 4n * 10n ** 18n });
  const property = fc.property(times, (timeNs) => {
    for (const text of [String(timeNs), secondsOfNs(timeNs), isoOfNs(timeNs)]) expect(nsOfIso(read(text))).toBe(timeNs);
  });
  fc.assert(property, { seed: 7 });
});

test('what has two readings is refused, until a setting decides', () => {
  expect(() => read('2026-12-14 10:05:07')).toThrow(/has no zone/);
  expect(() => read('03/04/2026 10:00', berlin)).toThrow(/date_order/);
  expect(read('03/04/2026 10:00', { ...berlin, dateOrder: 'month-first' })).toBe('2026-03-04T09:00:00.000Z');
  expect(() => read('2026-10-25 02:30', berlin)).toThrow(/occurs twice/);
});

test('a year that a time states beats the window, wherever it stands', () => {
  for (const text of [
    'Sun Dec 04 04:47:44 2005',
    'Sun Dec  4 04:47:44 CET 2005',
    'Dec 4 2005 04:47:44',
    'Dec 4 04:47:44, 2005',
  ])
    expect(read(text, berlin)).toBe('2005-12-04T03:47:44.000Z');
});

test("a zone's name that has several meanings, or none, is refused", () => {
  expect(() => read('2026-12-14 17:05:07 CST', berlin)).toThrow(/CST can be UTC-6 or UTC\+8/);
  expect(read('2026-12-14 17:05:07 CST', { zone: 'Asia/Shanghai' })).toBe('2026-12-14T09:05:07.000Z');
  expect(read('2026-12-14 14:35:07 IST', { zone: 'UTC+5:30' })).toBe('2026-12-14T09:05:07.000Z');
  expect(() => read('2026-12-14 14:35:07 IST', berlin)).toThrow(/IST can be/);
  for (const text of [
    '2026-12-14 10:05:07 XYZT',
    'Dec 14 10:05:07 XYZT 2026',
    '2026-12-14 10:05 W. Europe Standard Time',
  ])
    expect(() => read(text, berlin)).toThrow(/is not known/);
});

test('a two-digit year is placed by the window or a setting, and never by habit', () => {
  expect(() => read('17/06/09 20:10', berlin)).toThrow(/two ways.*year-first/);
  expect(read('17/06/09 20:10Z', { dateOrder: 'year-first' })).toBe('2017-06-09T20:10:00.000Z');
  expect(read('17/06/09 20:10Z', { dateOrder: 'day-first' })).toBe('2009-06-17T20:10:00.000Z');
  expect(() => read('2026-03-29 02:30', berlin)).toThrow(/does not occur/);
});

test.each(['2026-02-30T10:00:00Z', '-6795364578871345152', '46083.4', 'soon', ''])('"%s" is a bad row', (text) => {
  expect(() => read(text)).toThrow(BadRow);
});
