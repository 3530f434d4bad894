# The month's clean postings, in dollars, with overhead shared out.
project:
  id: post
  input: {dataset_id: feed}
  operations:
    - type: delete
      name: Keep the latest of each line
      selector: ROW_NUMBER() OVER (PARTITION BY entity, journal, line ORDER BY loaded_at DESC) > 1

    - type: assert
      name: Debits equal credits
      condition: SUM(amount) = 0
      group_by: [entity, journal]

    - type: update
      name: Translate at the average rate
      joins:
        - {alias: fx, dataset_id: rates, on: currency = fx.currency}
        - {alias: chart, dataset_id: accounts, on: account = chart.account}
      assignments:
        - {column: amount_usd, type: decimal, precision: 18, scale: 2, expression: amount * fx.average}
        - {column: class, expression: chart.class}

    - type: allocate
      name: Share out overhead by headcount
      selector: department = 'Overhead'
      to: {alias: team, dataset_id: headcount, as_of: period_end, on: entity = team.entity}
      weight: team.heads
      amounts: [amount, amount_usd]
      assignments: [{column: department, expression: team.department}]

    - type: output
      register_as_dataset: postings
      columns: [entity, journal, line, account, class, department, partner, currency, amount, amount_usd]
---
# Each company's closing balances: last month's, plus this month's postings.
project:
  id: roll
  input: {dataset_id: postings}
  operations:
    - type: append
      name: Bring balances forward
      source: {dataset_id: balances, period: previous, allow_empty: true}

    - type: assert
      name: Only the first month starts from nothing
      selector: _source_dataset = 'balances'
      condition: COUNT(*) > 0 OR run.period = '2026-01'

    - type: aggregate
      name: Add up
      keep_details: false
      group_by: [entity, account, class, partner, currency]
      aggregations:
        - {column: amount, expression: SUM(amount)}
        - {column: amount_usd, expression: SUM(amount_usd)}

    - type: output
      register_as_dataset: balances
      columns: [entity, account, class, partner, currency, amount, amount_usd]
---
# The group's trial balance.
project:
  id: consolidate
  input: {dataset_id: balances}
  operations:
    - type: update
      name: Restate assets and liabilities at the closing rate
      selector: class IN ('asset', 'liability')
      joins: [{alias: fx, dataset_id: rates, on: currency = fx.currency}]
      assignments: [{column: amount_usd, expression: amount * fx.closing}]

    - type: assert
      name: Intercompany balances agree
      selector: partner IS NOT NULL AND class IN ('asset', 'liability')
      condition: ABS(SUM(amount_usd)) < 0.05 * SUM(ABS(amount_usd))

    - type: copy
      name: Eliminate intercompany lines
      selector: partner IS NOT NULL
      assignments:
        - {column: entity, expression: "'ELIM'"}
        - {column: amount, expression: -amount}
        - {column: amount_usd, expression: -amount_usd}

    - type: aggregate
      name: Take exchange differences to the reserve
      group_by: [entity]
      aggregations:
        - {column: account, expression: "'3900'"}
        - {column: class, expression: "'equity'"}
        - {column: amount_usd, expression: -SUM(amount_usd)}

    - type: aggregate
      name: Total each account
      selector: "TRUE"
      keep_details: false
      group_by: [account]
      aggregations: [{column: amount_usd, expression: SUM(amount_usd)}]

    - type: update
      name: Name the accounts
      joins: [{alias: chart, dataset_id: accounts, on: account = chart.account}]
      assignments: [{column: name, expression: chart.name}]

    - type: output
      destination: out/trial_balance_{{period}}.csv
      register_as_dataset: trial_balance
      columns: [account, name, amount_usd]
---
# Budget against actuals for the year to date, by department.
project:
  id: compare
  input: {dataset_id: postings, period: year_to_date}
  operations:
    - type: delete
      name: Keep outside revenue and costs
      selector: class NOT IN ('revenue', 'expense') OR partner IS NOT NULL

    - type: append
      source: {dataset_id: budget, period: year_to_date}
      columns: [department, account, {column: budget_usd, type: decimal, precision: 18, scale: 2, expression: budget_usd}]

    - type: aggregate
      keep_details: false
      group_by: [department]
      aggregations:
        - {column: actual_usd, expression: "COALESCE(SUM(amount_usd), 0)"}
        - {column: budget_usd, expression: "COALESCE(SUM(budget_usd), 0)"}
        - {column: variance_usd, expression: "COALESCE(SUM(amount_usd), 0) - COALESCE(SUM(budget_usd), 0)"}

    - type: output
      destination: out/variance_{{period}}.csv
      columns: [department, actual_usd, budget_usd, variance_usd]
