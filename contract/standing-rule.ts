/** What a service does by itself while too many of its calls to any one of some peers fail or are slow. */
export interface StandingRule {
  name: string;
  badRatio: number;
  /** By peer. */
  slowMs: Record<string, number>;
}

const [ACTION, RATIO, SLOW] = ['degraded_mode.action', 'degraded_mode.bad_call_ratio', 'degraded_mode.slow_call_ms'];

/** As its ConfigMap has it. */
export function settingsOfRule({ name, badRatio, slowMs }: StandingRule): Record<string, string> {
  const limits = Object.entries(slowMs).map(([peer, ms]) => `${peer}=${ms}`);
  return { [ACTION]: name, [RATIO]: `${badRatio}`, [SLOW]: limits.sort().join() };
}

/** The rule among a ConfigMap's settings, if there is one. */
export function ruleIn(settings: Partial<Record<string, string>>): StandingRule | undefined {
  const name = settings[ACTION];
  if (!name) return undefined;
  const limits = (settings[SLOW] ?? '').split(',').map((limit) => limit.split('='));
  return {
    name,
    badRatio: Number(settings[RATIO]),
    slowMs: Object.fromEntries(limits.map(([peer, ms]) => [peer, Number(ms)])),
  };
}
