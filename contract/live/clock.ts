/** Simulated seconds from the report to the end of a live incident. */
export const HORIZON_S = 600;
/** What a call takes. */
export const CALL_S = 10;
/** The time from one action to the next. They are taken one at a time. */
export const ACTION_S = 5;
export const PROBE_S = 30;
/** When the actions that come with an answer begin. */
export const ANSWER_DELAY_S = 120;
/** How long a job or a transaction that was ended stays away. */
export const RETRY_S = 60;
