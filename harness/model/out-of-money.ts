/** How providers and gateways say that an account may spend no more. Many do so with a 400, 403 or 429, not a 402. */
const OUT_OF_MONEY = [
  // Anthropic, and Claude Code
  /reached your specified (\w+ )?API usage limits?|enforced_spend_limit|credit balance is too low|billing_error/,
  /hit your (\w+ )?(spend|usage) limit|spending cap reached/,
  // OpenAI, and Codex
  /Quota exceeded\. Check your plan/,
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|billing.hard.limit|billing_not_active/,
  // Google
  /exceeded its (monthly )?spending cap|prepayment credits are depleted|BILLING_DISABLED/,
  // OpenRouter, LiteLLM, DeepSeek and xAI
  /key limit exceeded|insufficient credits|requires more credits/,
  /budget_exceeded|ExceededBudget|budget has been exceeded|insufficient balance|monthly spending limit/,
].map(({ source }) => new RegExp(source, 'i'));

export function saysOutOfMoney(text: string): boolean {
  return OUT_OF_MONEY.some((words) => words.test(text));
}
