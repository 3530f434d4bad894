# "daybook test" runs the project on these rows, and writes nothing.
scenario:
  name: Euro lines are translated
  project: close
  period: 2026-01
  given:
    ledger:
      - {account_code: 0100, currency: EUR, amount: 10.00}
    rates: [{currency: EUR, usd_rate: 1.1}]
    budgets: []
    accounts: actual
  expect:
    output: Detail for the auditors
    rows:
      - {account_code: 0100, actual_usd: 11.00}
---
scenario:
  name: A currency with no rate stops the close
  project: close
  period: 2026-01
  given:
    ledger:
      - {account_code: 0100, currency: CHF, amount: 10.00}
    rates: [{currency: EUR, usd_rate: 1.1}]
    budgets: []
    accounts: actual
  error: LOOKUP_MISSED
  mentions: [CHF]
