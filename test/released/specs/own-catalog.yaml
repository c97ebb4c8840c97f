extends: ./named.yaml
name: own-catalog
population: Short incidents of databases, with a fault and a mechanism from outside the package.

cases: 5
categories: { database: 1 }
systems: { named: [shop] }
