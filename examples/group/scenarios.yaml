scenario:
  name: A corrected line replaces the first one
  project: post
  period: 2026-01
  given:
    feed:
      - {entity: DE, journal: J1, line: 1, account: 6200, currency: EUR, amount: 90, loaded_at: 2026-01-05 08:00:00}
      - {entity: DE, journal: J1, line: 2, account: 1000, currency: EUR, amount: -100, loaded_at: 2026-01-05 08:00:00}
      - {entity: DE, journal: J1, line: 1, account: 6200, currency: EUR, amount: 100, loaded_at: 2026-01-06 08:00:00}
    rates: [{currency: EUR, average: 1.1}]
    accounts: actual
    headcount: []
  expect:
    rows:
      - {account: 6200, amount_usd: 110.00}
      - {account: 1000, amount_usd: -110.00}
---
scenario:
  name: A journal that does not balance stops the close
  project: post
  period: 2026-01
  given:
    feed: [{entity: US, journal: J1, line: 1, account: 6200, currency: USD, amount: 0.01}]
    rates: actual
    accounts: actual
    headcount: []
  error: ASSERTION_FAILED
  mentions: [J1]
---
scenario:
  name: Overhead is shared out to the cent
  project: post
  period: 2026-01
  given:
    feed:
      - {entity: US, journal: J1, line: 1, account: 6100, department: Overhead, currency: USD, amount: 100}
      - {entity: US, journal: J1, line: 2, account: 1000, currency: USD, amount: -100}
    rates: actual
    accounts: actual
    headcount:
      - {entity: US, department: Sales, heads: 2}
      - {entity: US, department: Product, heads: 2}
      - {entity: US, department: Support, heads: 2}
  expect:
    rows:
      - {amount: -100.00}
      - {department: Sales, amount: 33.34}
      - {department: Product, amount: 33.33}
      - {department: Support, amount: 33.33}
---
scenario:
  name: Balances roll forward
  project: roll
  period: 2026-02
  given:
    balances: [{_period: 2026-01, entity: UK, account: 1000, amount: 500, amount_usd: 640}]
    postings: [{entity: UK, account: 1000, amount: -100, amount_usd: -127}]
  expect:
    rows: [{entity: UK, account: 1000, amount: 400, amount_usd: 513}]
---
scenario:
  name: Intercompany lines and their exchange difference cancel
  project: consolidate
  period: 2026-03
  given:
    balances:
      - {entity: US, account: 1500, class: asset, partner: DE, currency: USD, amount: 110, amount_usd: 110}
      - {entity: US, account: 4500, class: revenue, partner: DE, currency: USD, amount: -110, amount_usd: -110}
      - {entity: DE, account: 2500, class: liability, partner: US, currency: EUR, amount: -100, amount_usd: -110}
      - {entity: DE, account: 6500, class: expense, partner: US, currency: EUR, amount: 100, amount_usd: 110}
    rates: [{currency: USD, closing: 1}, {currency: EUR, closing: 1.12}]
    accounts: actual
  expect:
    rows:
      - {account: 1500, amount_usd: 0}
      - {account: 2500, amount_usd: 0}
      - {account: 3900, amount_usd: 0}
      - {account: 4500, amount_usd: 0}
      - {account: 6500, amount_usd: 0}
