# Both hooks check the whole repository, which is quick. A list of staged files would
# miss a deleted file that a skill links to, and a change to the rules.
- id: skillcheck
  name: skillcheck
  description: Lint the skills of AI agents.
  entry: skillcheck lint
  language: golang
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.0.0

- id: skillcheck-system
  name: skillcheck
  description: Lint the skills of AI agents, with the skillcheck that is on PATH.
  entry: skillcheck lint
  language: system
  pass_filenames: false
  always_run: true
