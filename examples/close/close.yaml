project:
  id: close
  input: {dataset_id: ledger}
  selectors:
    PROFIT_AND_LOSS: account_kind IN ('revenue', 'expense')
  operations:
    - type: delete
      name: Drop test and empty lines
      selector: amount = 0 OR source_system = 'TEST'

    - type: update
      name: Translate to dollars
      joins:
        - {alias: fx, dataset_id: rates, on: currency = fx.currency}
      assignments:
        - {column: actual_usd, type: decimal, precision: 18, scale: 2, expression: amount * fx.usd_rate}

    - type: append
      name: Bring in the budget
      source: {dataset_id: budgets}
      source_selector: version = 'approved'
      columns:
        - entity
        - account_code
        - {column: budget_usd, type: decimal, precision: 18, scale: 2, expression: amount_usd}

    - type: update
      name: Classify accounts
      joins:
        - {alias: chart, dataset_id: accounts, on: account_code = chart.code}
      assignments:
        - {column: account_name, expression: chart.name}
        - {column: account_kind, expression: chart.kind}

    - type: output
      name: Detail for the auditors
      include_deleted: true
      destination: out/detail_{{period}}.parquet

    - type: aggregate
      name: Total each account
      selector: "{{PROFIT_AND_LOSS}}"
      group_by: [account_code, account_name]
      aggregations:
        - {column: actual_usd, expression: "COALESCE(SUM(actual_usd), 0)"}
        - {column: budget_usd, expression: "COALESCE(SUM(budget_usd), 0)"}
        - {column: variance_usd, expression: "COALESCE(SUM(actual_usd), 0) - COALESCE(SUM(budget_usd), 0)"}

    - type: output
      name: Budget against actuals
      selector: variance_usd IS NOT NULL
      destination: out/variance_{{period}}.csv
      columns: [account_code, account_name, actual_usd, budget_usd, variance_usd]
