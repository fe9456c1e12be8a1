<?xml version="1.0" encoding="UTF-8"?>
<coverage line-rate="0.500000" branch-rate="0" complexity="0" lines-covered="1" lines-valid="2" branches-covered="0" branches-valid="0" timestamp="0" version="gputest">
  <sources>
    <source>.</source>
  </sources>
  <packages>
    <package name="all devices" line-rate="0.500000" branch-rate="0" complexity="0">
      <classes>
        <class name="a&amp;b.cu" filename="a&amp;b.cu" line-rate="0.500000" branch-rate="0" complexity="0">
          <methods/>
          <lines>
            <line number="2" hits="32" branch="false"/>
            <line number="3" hits="0" branch="false"/>
          </lines>
        </class>
      </classes>
    </package>
  </packages>
</coverage>
