import type { Usage } from '../../contract/answer.js';
import type { Briefing } from '../agents/agent.js';
import { sumOfUsage } from '../running/limits.js';
import type { Endpoint } from './endpoint.js';
import { listPrice, type Price } from './price-list.js';
import { type Prices, priceAt } from './prices.js';
import type { ModelReply } from './sdk-request.js';
import { chargedUsd, guessedTokens, type Tokens, tokensOfReply } from './tokens.js';

/** Adds what one attempt's requests cost to its trail. */
export class Bill {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly prices: Prices | undefined,
    private readonly briefing: Briefing,
  ) {}

  /** Returns false, and adds nothing, if the server reported no usage. */
  charge(reply: ModelReply, account: 'usage' | 'other_usage' = 'usage'): boolean {
    const tokens = tokensOfReply(reply);
    if (!tokens) return false;
    const { trail } = this.briefing;
    const price = this.priceOf(tokens, reply);
    trail[account] = sumOfUsage(trail[account], usageOf(tokens, price));
    trail.costGuess ??= price?.guess;
    this.briefing.reportSpending();
    return true;
  }

  /** A guess keeps a budget working, but is no ground to score an attempt as over a limit, so it is kept apart. */
  guess(inputBytes: number, outputBytes: number, why: string): void {
    const { trail } = this.briefing;
    const tokens = guessedTokens(inputBytes, outputBytes);
    trail.other_usage = sumOfUsage(trail.other_usage, usageOf(tokens, this.priceOf(tokens)));
    trail.costGuess ??= `${why}, so tokens were counted from the length of the text.`;
    this.briefing.reportSpending();
  }

  private priceOf(tokens: Tokens, reply?: ModelReply): Price | undefined {
    const { endpoint, prices } = this;
    const given = prices && priceAt(prices, tokens);
    const usd = reply && chargedUsd(reply);
    if (usd !== undefined && (!given || given.guess)) return { usd };
    // The name of a deployment or an alias says less than the model that the server names.
    const model = reply?.response.modelId ?? endpoint.model;
    const listed = given ? [] : [listPrice(tokens, endpoint), listPrice(tokens, { ...endpoint, model })];
    return given ?? listed.find((price) => price && !price.guess) ?? listed.find(Boolean);
  }
}

function usageOf({ input, output }: Tokens, price: Price | undefined): Usage {
  return { input_tokens: input, output_tokens: output, cost_usd: price?.usd };
}
