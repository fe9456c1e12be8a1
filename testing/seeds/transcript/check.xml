<testsuites><suite>
<test result="success"><path>.</path><fn>t.c:5</fn><id>a</id><iteration>0</iteration><duration>0.1</duration><description>core</description></test>
<test result="error"><id>a</id><iteration>1</iteration><description>core</description><message>Test timeout expired</message></test>
</suite></testsuites>
