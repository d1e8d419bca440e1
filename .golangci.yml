version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    misspell:
      locale: US
    errcheck:
      exclude-functions:
        - (*github.com/coder/websocket.Conn).CloseNow
  exclusions:
    presets: [comments, std-error-handling]
    paths: [web/node_modules]
formatters:
  enable: [gofmt]
