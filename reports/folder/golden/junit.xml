<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="gputest" tests="8" failures="2" errors="1" time="2.500">
  <testsuite name="checks.host" tests="1" failures="0" errors="0" skipped="0" time="0.250">
    <testcase classname="checks.host" name="gcc" time="0.250"/>
  </testsuite>
  <testsuite name="vec.cpu" tests="2" failures="1" errors="0" skipped="0" time="0.500">
    <testcase classname="vec.cpu" name="core/adds" time="0.250">
      <flakyFailure type="flaky" message="flaky: passed on a retry">passed on a retry</flakyFailure>
    </testcase>
    <testcase classname="vec.cpu" name="core/loop[1]" time="0.250">
      <failure type="assertion" message="assertion: a &lt; b &amp; &quot;c&quot;">t.c:31: a &lt; b &amp; "c"
second line</failure>
      <system-out>red ]]&gt; ��
</system-out>
    </testcase>
  </testsuite>
  <testsuite name="vec.sim" tests="2" failures="1" errors="0" skipped="0" time="0.500">
    <testcase classname="vec.sim" name="core/adds" time="0.250">
      <system-err>k.cu:4: warning: 64 bytes [leak]
</system-err>
    </testcase>
    <testcase classname="vec.sim" name="core/loop[1]" time="0.250">
      <failure type="assertion" message="assertion: a &lt; b &amp; &quot;c&quot;">t.c:31: a &lt; b &amp; "c"
second line</failure>
    </testcase>
  </testsuite>
  <testsuite name="vec.cuda" tests="1" failures="0" errors="0" skipped="1" time="0.250">
    <testcase classname="vec.cuda" name="vec" time="0.250">
      <skipped type="driver-missing" message="driver-missing: no NVIDIA driver is installed">no NVIDIA driver is installed
hint: install it</skipped>
    </testcase>
  </testsuite>
  <testsuite name="&lt;idle&gt;.sim" tests="1" failures="0" errors="0" skipped="0" time="0.250">
    <testcase classname="&lt;idle&gt;.sim" name="&lt;idle&gt;" time="0.250"/>
  </testsuite>
  <testsuite name="broken.cpu" tests="1" failures="0" errors="1" skipped="0" time="0.250">
    <testcase classname="broken.cpu" name="broken" time="0.250">
      <error type="build-failed" message="build-failed: error: no">b.c:2: error: no</error>
      <system-out>b.c:2:1: error: no
    2 | no
</system-out>
    </testcase>
  </testsuite>
</testsuites>
