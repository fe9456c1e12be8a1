# yaml-language-server: $schema=docs/gputest.schema.json
# All end-to-end tests. Those with the tag nightly are too slow for ./dev test.
version: 1
include: [tests.yaml, suites/nightly/*.yaml]
