<game>
  <round order="simultaneous" by="game"><turn><action type="a"/></turn></round> <!-- error [simultaneous] at by: asks nobody -->
  <round order="simultaneous" name="r" maxOccurs="unbounded">
    <turn name="own">
      <action type="a" by="game"/>
      <test type="t" ends="own"/>
      <action type="a" by="s"/> <!-- error [simultaneous] at by: turn on line 4 -->
      <action type="a"><counteraction type="b"/></action> <!-- error [simultaneous] at <counteraction: turn on line 4 -->
      <round by="others"><turn><action type="a"/></turn></round> <!-- error [simultaneous] at <round: turn on line 4 -->
      <test type="t"/> <!-- error [simultaneous] at <test: ends something outside -->
      <test type="t" ends="r"/> <!-- error [simultaneous] at <test: ends something outside -->
    </turn>
    <action type="a" by="s"><counteraction type="b"/></action>
  </round>
  <round order="simultaneous">
    <turn><test type="t"/></turn> <!-- error [simultaneous] at <test: ends something outside -->
  </round>
</game>
