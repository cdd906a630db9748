version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nolintlint, revive, unconvert]
  settings:
    misspell:
      mode: restricted # comments only: the word tables hold many languages
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
