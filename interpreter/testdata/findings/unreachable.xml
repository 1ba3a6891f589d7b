<round>
  <turn name="one">
    <action type="a" minOccurs="0" maxOccurs="0"/> <!-- warning [unreachable] at maxOccurs: never runs -->
    <test ends="one" if="t"/>
    <action type="a" minOccurs="0"><test ends="one"/></action>
    <choice><action type="a"><test ends="one"/></action><action type="b"/></choice>
    <phase minOccurs="2" maxOccurs="3"><test/><action type="a"/></phase>
    <test ends="one"/>
    <action type="a"/> <!-- warning [unreachable] at <action: past the test on line 8 -->
    <action type="b"/>
  </turn>
  <turn name="two">
    <choice><action type="a"><test ends="two"/></action><action type="b"><test ends="two"/></action></choice>
    <action type="a"/> <!-- warning [unreachable] at <action: past the choice on line 13 -->
  </turn>
  <turn name="three">
    <phase maxOccurs="unbounded"><action type="a"/><test type="t" ends="three"/></phase>
    <action type="a"/> <!-- warning [unreachable] at <action: past the phase on line 17 -->
  </turn>
</round>
