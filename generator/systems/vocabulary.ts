import type { Dice } from '../dice.js';

const words = (text: string) => text.trim().split(/\s+/);

const NOUNS = words(`
  account address alert asset auction badge basket billing booking budget bundle calendar campaign carrier claim
  comment contact contract coupon course credit customer delivery device discount dispatch document driver fare
  feed fleet gallery invoice ledger licence listing loyalty media member menu message offer order parcel partner
  payout permit playlist policy price profile quota rating receipt refund rental report review reward roster route
  schedule search seat shipment stock subscription supplier survey tariff tax tenant ticket timeline transfer
  vendor voucher wallet warehouse warranty`);

const ENDINGS = {
  service: ['', '', '-api', '-service', '-engine', '-manager', '-core'],
  consumer: ['-worker', '-processor', '-indexer'],
  database: ['-db', '-store', '-sql'],
  cache: ['-cache', '-redis'],
  queue: ['-events', '-jobs', '-topic'],
  provider: ['-partner', '-vendor-api', '-bureau'],
};

export const READ_VERBS = words('get list find view load');
export const WRITE_VERBS = words('create update submit confirm save');

/** Names the parts of one system, never twice alike. */
export class Vocabulary {
  private readonly taken = new Set<string>();
  private nouns: string[] = [];

  constructor(private readonly dice: Dice) {}

  next(role: keyof typeof ENDINGS): { name: string; noun: string } {
    for (;;) {
      if (this.nouns.length === 0) this.nouns = this.dice.shuffled(NOUNS);
      const noun = this.nouns.pop() ?? '';
      const name = noun + this.dice.pick(ENDINGS[role]);
      if (this.taken.has(name)) continue;
      this.taken.add(name);
      return { name, noun };
    }
  }
}
