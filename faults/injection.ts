import type { OnsetShape } from '../contract/fault.js';
import type { RemedyStep } from '../contract/remedy.js';
import type { SettingsPatch } from '../simulator/settings.js';
import type { Headroom } from './mechanism.js';

/** One fault, placed and dosed. It is plain data. */
export interface Injection {
  fault: string;
  /** The entity to blame. */
  component: string;
  instances: string[];
  peer: string | null;
  operation: string | null;
  headroom: Headroom;
  params: Record<string, number>;
  shape: OnsetShape;
  /** The length of a gradual onset's ramp, or of an intermittent fault's cycle. */
  periodUs: number;
  onsetUs: number;
  removalUs: number;
  /** The rest are for a platform. This is the component on which the harm lands, if not the one to blame. */
  victim?: string;
  /** All those on which it could. */
  victims?: string[];
  /** The journey that is most exposed. */
  journey?: string;
  /** The id of the change that carries it. */
  change?: string | undefined;
  /** Whether it ends with the processes that it strikes. */
  mortal?: boolean;
  /** The key that ends it when it is given another value. */
  key?: string | undefined;
  remedy?: RemedyStep[];
  /** It goes on past `removalUs`, until this time, unless something is done about it. */
  lastsUntilUs?: number;
  /** The steps of a gradual onset, if not the usual few. */
  steps?: number;
  /** For an irregular intermittence: the length of each spell, on and off in turn, as a multiple of its usual. */
  rhythm?: number[];
  /** By instance: how much later it begins. Each then keeps its own place in the rhythm. */
  lagsUs?: number[];
  /** Unless it is the cause: the name that its entries in the journal bear. */
  by?: string;
  /** Of a rule that is acting: the peers whose trouble set it off. Its entries bear them too. */
  troubled?: string[];
}

export type InjectionEntry = {
  time_us: number;
  action: 'set' | 'undo';
  instances: string[];
  settings: SettingsPatch;
  by?: string;
  troubled?: string[];
};

export const landingOf = ({ component, victim = component }: Pick<Injection, 'component' | 'victim'>) => victim;
