# A user's own spec, as it could be written for the first release. It extends none, so the defaults are locked too.
name: named
purpose: To lock the evidence of every fault, decoy, blind spot, onset and workload.
population: Short incidents in the three named systems.
licence: CC-BY-4.0

cases: 72
categories:
  {
    compute: 1,
    process: 1,
    network: 1,
    database: 1,
    cache-queue: 1,
    configuration: 1,
    release: 1,
    dependency: 1,
    none: 1,
  }
systems: { named: [shop, parcels, travel] }
window: { evidence_s: 120, trace_share: 0.2, recovery_s: 50 }
cases_per_family: 4
