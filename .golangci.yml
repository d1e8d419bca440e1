version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        - (*github.com/coder/websocket.Conn).CloseNow
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^game\.(Bot|Rater)\.(Search|Rate)$
          msg: every search enters by bot.Pool
    gocritic:
      enabled-checks: [importShadow, initClause, sloppyReassign]
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      locale: US
  exclusions:
    presets: [comments, std-error-handling]
    paths: [web/node_modules]
    rules:
      - linters: [forbidigo]
        path: (internal/bot/search\.go|_test\.go|/gametest/.*)$
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
