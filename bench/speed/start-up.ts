import { type Row, sideBySide, times } from './row.js';
import { BIN, secondsOf } from './timed.js';

/** With extra certificates to load, every start of Node takes some 50 ms more, which would flatter the ratio. */
const BARE = { env: { NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined } };

export const help: Row = async ({ sizes }) => {
  const node = (args: string[]) => () => secondsOf(process.execPath, args, BARE);
  const [bareS, helpS] = await sideBySide(5 * sizes.rounds, node(['-e', '0']), node([BIN, '--help']));
  return [
    {
      work: 'faultbed --help against node -e 0',
      measured: times(helpS / bareS),
      target: 'under 3×',
      met: helpS / bareS < 3,
      basis: `${Math.round(1000 * helpS)} ms and ${Math.round(1000 * bareS)} ms`,
    },
  ];
};
