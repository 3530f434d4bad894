# Journal lines from each company's ledger. A line that was corrected arrives again, with a later loaded_at.
dataset:
  id: feed
  temporal_mode: period
  period_column: posted_on
  natural_key_columns: [entity, journal, line]
  columns:
    - {name: entity, type: string, description: The company that booked the line}
    - {name: journal, type: string}
    - {name: line, type: integer}
    - {name: posted_on, type: date}
    - {name: account, type: string}
    - {name: department, type: string}
    - {name: partner, type: string, description: "The other company, on an intercompany line"}
    - {name: currency, type: string}
    - {name: amount, type: decimal, precision: 18, scale: 2, description: "In the company's currency; debits are positive"}
    - {name: loaded_at, type: timestamp}
---
dataset:
  id: accounts
  temporal_mode: snapshot
  columns:
    - {name: account, type: string, nullable: false}
    - {name: name, type: string}
    - {name: class, type: string, description: "asset, liability, equity, revenue or expense"}
---
dataset:
  id: rates
  temporal_mode: period
  columns:
    - {name: currency, type: string, nullable: false}
    - {name: average, type: decimal, precision: 12, scale: 6, description: "Dollars for one unit, over the month"}
    - {name: closing, type: decimal, precision: 12, scale: 6, description: "Dollars for one unit, on its last day"}
---
dataset:
  id: headcount
  temporal_mode: bitemporal
  columns:
    - {name: entity, type: string}
    - {name: department, type: string}
    - {name: heads, type: integer}
---
dataset:
  id: budget
  temporal_mode: period
  columns:
    - {name: department, type: string}
    - {name: account, type: string}
    - {name: budget_usd, type: decimal, precision: 18, scale: 2}
