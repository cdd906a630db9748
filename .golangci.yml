version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, lll, misspell, nolintlint, revive, unconvert]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      mode: restricted # comments only: the word tables hold many languages
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
