# yaml-language-server: $schema=docs/gputest.schema.json
# The end-to-end tests that are too slow for ./dev test. The nightly workflow runs them.
version: 1
include: suites/nightly/*.yaml
