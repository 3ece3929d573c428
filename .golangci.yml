version: "2"
run:
  build-tags: [e2e, realmodel]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      # Tests misspell words on purpose, to see them corrected.
      - path: _test\.go
        linters: [misspell]
formatters:
  enable: [gofmt]
