# index.html.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: report-page}

targets:
  the-page-works-in-a-browser:
    <<: *test
    command: [/usr/bin/python3, -B, suites/e2e/report_page_test.py]

  the-page-spares-a-projects-own-index:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project outcomes
      exits 0 run passes --reports .; grep -q '>Passed on cpu</h1>' index.html
      exits 3 run passes --reports . --require cpu,cuda; grep -q '>Incomplete</h1>' index.html
      echo '<h1>Our site</h1>' >index.html
      exits 2 run passes --reports .; says "index.html' is not a page that gputest wrote"
      equal "$(cat index.html)" '<h1>Our site</h1>'
      rm index.html; ln -s site/index.html index.html
      exits 2 run passes --reports .; [ -L index.html ] || fail "the link is gone"
