dataset:
  id: ledger
  temporal_mode: period
  natural_key_columns: [journal_id, line_number]
  columns:
    - {name: journal_id, type: string, nullable: false, description: Journal entry}
    - {name: line_number, type: integer, nullable: false}
    - {name: posting_date, type: date}
    - {name: entity, type: string, description: Legal entity}
    - {name: account_code, type: string, nullable: false}
    - {name: currency, type: string}
    - {name: amount, type: decimal, precision: 18, scale: 2, description: "In the line's currency; debits are positive"}
    - {name: description, type: string}
    - {name: source_system, type: string}
---
dataset:
  id: accounts
  temporal_mode: snapshot
  columns:
    - {name: code, type: string, nullable: false}
    - {name: name, type: string}
    - {name: kind, type: string}
---
# Each rate holds from _period_from until the day before _period_to.
dataset:
  id: rates
  temporal_mode: bitemporal
  columns:
    - {name: currency, type: string, nullable: false}
    - {name: usd_rate, type: decimal, precision: 12, scale: 6}
---
dataset:
  id: budgets
  temporal_mode: period
  columns:
    - {name: entity, type: string}
    - {name: account_code, type: string}
    - {name: amount_usd, type: decimal, precision: 18, scale: 2}
    - {name: version, type: string}
