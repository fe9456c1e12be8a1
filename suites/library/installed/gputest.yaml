# The top of the installed copy that `gputest selftest` runs.
include: suites/library/gputest.yaml
