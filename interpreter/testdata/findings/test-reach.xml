<game name="all">
  <round maxOccurs="unbounded">
    <turn minOccurs="2" maxOccurs="2">
      <action type="a"/>
      <test type="t"/> <!-- warning [test-reach] at <test: ends the round on line 2, not the repeated turn on line 3 -->
    </turn>
    <turn><action type="a" minOccurs="0"><test type="t"/></action></turn>
  </round>
  <test type="t"/> <!-- warning [test-reach] at <test: ends the whole game -->
  <test type="t" ends="all"/>
</game>
