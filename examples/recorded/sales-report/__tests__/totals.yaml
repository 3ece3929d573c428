# This was recorded through the real Claude Code against a scripted model.
# It shows the format, and says nothing about how a real model behaves.
name: totals
description: Writes the report without a question when the currency is given
input:
  user: Make a report in euros from sales.csv
  files: [fixtures/sales.csv]
asserts:
  - skill_loaded
  - {type: tool_called, tool: shell, target: 'total\.sh'}
  - {type: contains, expect: 42 euros}
  - {type: file_matches, file: report.md, pattern: '^Total: 42 EUR$', flags: m}
  - no_ask_user
  - no_error
  - {type: max_tokens, max: 14000}
baseline:
  model: scripted-model
  tokens: 11000
  rounds: 4
  askUserCount: 0
