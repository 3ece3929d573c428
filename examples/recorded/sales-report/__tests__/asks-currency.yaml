# This was recorded through the real Claude Code against a scripted model.
# It shows the format, and says nothing about how a real model behaves.
name: asks-currency
description: Asks once for a currency that is not given
split: held-out
input:
  user: What did we sell, according to sales.csv?
  files: [fixtures/sales.csv]
questions:
  - {id: currency, pattern: which currency, answer: Euros}
asserts:
  - {type: question_exists, questionId: currency}
  - {type: ask_user_count, max: 1}
  - {type: file_exists, file: report.md}
baseline:
  model: scripted-model
  tokens: 16250
  rounds: 5
  askUserCount: 1
  questions: [currency]
