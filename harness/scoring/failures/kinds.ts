/** What a wrong attempt can have blamed, from the nearest miss to the furthest. */
export const BLAMES = {
  'wrong-fault': {
    title: 'Right entity, wrong fault',
    advice: 'It finds the place. Have it tell apart the faults that are allowed there.',
  },
  reaction: {
    title: 'A reaction',
    advice: 'It takes a rule that did its job for the fault. Have it ask what set the rule off.',
  },
  link: { title: 'Another link', advice: 'It stops partway along the chain. Have it ask what came before.' },
  site: { title: 'The site', advice: 'It stops where requests go wrong. Have it ask why they do so there.' },
  victim: { title: 'A victim', advice: 'It blames what suffered. Have it follow the alerted journey.' },
  bystander: {
    title: 'A bystander',
    advice: 'It finds real faults that are not behind the alert. Have it tie each to the alerted journey.',
  },
  'innocent-change': {
    title: 'An innocent change',
    advice: 'It trusts the change log. Have it look for an effect of the change.',
  },
  other: { title: 'Something else', advice: 'It blames what had no part. Have it cite evidence for its answer.' },
  none: { title: 'Said none', advice: 'It misses incidents. Have it hold the journeys against their objectives.' },
  'no-answer': { title: 'No answer', advice: 'See how those attempts ended: a limit, a crash or an invalid answer.' },
} as const;
export type Blame = keyof typeof BLAMES;

/** What an attempt can have had of a link's evidence. */
export const SIGHTS = {
  shown: { title: 'Shown' },
  nearby: { title: 'Looked nearby' },
  unseen: { title: 'Never looked' },
  unknown: { title: 'Unknown' },
} as const;
export type Sight = keyof typeof SIGHTS;

export const BLAME_NAMES = Object.keys(BLAMES) as Blame[];
export const SIGHT_NAMES = Object.keys(SIGHTS) as Sight[];
