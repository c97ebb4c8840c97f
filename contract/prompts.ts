/** The wording that agents are given. It is copied into each testbed's contract, and runs read it from there. */
export const PROMPTS = {
  version: 1,
  task: [
    'You are on call for the system in topology.json. At reported_at, someone asked you to look at it.',
    'At most one fault began before then. Using the metrics, logs, traces and changes, name the root cause:',
    'the component and the fault that started the incident, not the components that suffer from it.',
    'Answer with exactly one id from allowed_causes. If "none" is allowed and the user journeys met their',
    'objectives, answer "none", however unusual something looks.',
  ].join(' '),
};
