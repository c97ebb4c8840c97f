/** Claude from before 4.6, which takes an effort, if at all, without adaptive thinking. */
const BEFORE_ADAPTIVE_THINKING = /claude-(3|[a-z]+-4-([015]\b|2025))/;

/** An effort alone leaves some models' thinking off. */
export function thinksAdaptively(model: string): boolean {
  return model.includes('claude') && !BEFORE_ADAPTIVE_THINKING.test(model);
}
