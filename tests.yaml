# yaml-language-server: $schema=docs/gputest.schema.json
# gputest's end-to-end tests. Run them with ./dev test.
version: 1
checks:
  gcc: {version: ">=9"}
include: [suites/e2e/*.yaml, suites/sim/*.yaml]
