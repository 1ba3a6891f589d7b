version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    errcheck:
      # A buffered writer keeps its first error for Flush, which is checked.
      exclude-functions: ["(*bufio.Writer).WriteString"]
  exclusions:
    presets: [comments, std-error-handling]
formatters:
  enable: [gofmt]
