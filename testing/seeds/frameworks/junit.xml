<testsuite name="s"><testcase classname="c" name="a" time="1" line="2" file="f"><failure message="m">t</failure><system-out>o</system-out></testcase><error/></testsuite>
