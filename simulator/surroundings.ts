/** A pod, as its callers know it. */
export interface Address {
  name: string;
  /** Its part in rendezvous hashing. */
  key: number;
  /** Both are empty for what runs outside the platform. */
  node: string;
  zone: string;
  /** The format in which it writes its component's records. */
  format: number;
}

export interface Endpoints {
  ready: readonly Address[];
  /** Of a database. It is null while there is none to reach. */
  primary: Address | null;
  /** Whether the pods write their records in different formats. */
  mixed: boolean;
}

/** What every process feels of the whole platform. */
export interface Cluster {
  endpoints: Readonly<Record<string, Endpoints>>;
  /** By node, where it is above 0: the share of new connections that its full table drops. */
  droppedShares: Readonly<Record<string, number>>;
  /** By zone, where it is above 0: the share of packets lost on the way into or out of it. */
  lossShares: Readonly<Record<string, number>>;
  /** The share of lookups that the resolver has no time for. */
  unansweredShare: number;
}

/** A database instance's place among the others. */
export interface Standing {
  primary: boolean;
  /** It is the primary, or is handing over to the next. */
  writable: boolean;
  lagS: number;
}

/** What the platform does to one process at present. It is plain data, and the controller renews it every second. */
export interface Surroundings {
  cluster: Cluster;
  node: string;
  zone: string;
  diskMs: number;
  diskUsedRatio: number;
  /** The generated files that it loads, in all. */
  fileMb: number;
  standing: Standing;
  /** Of a database, by caller: the connections that its pools keep open. */
  pooled: Readonly<Record<string, number>>;
}

/** Of a process that is on no node. */
export const NOWHERE: Surroundings = {
  cluster: { endpoints: {}, droppedShares: {}, lossShares: {}, unansweredShare: 0 },
  node: '',
  zone: '',
  diskMs: 0,
  diskUsedRatio: 0,
  fileMb: 0,
  standing: { primary: true, writable: true, lagS: 0 },
  pooled: {},
};
