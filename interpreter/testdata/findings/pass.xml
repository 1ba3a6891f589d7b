<round>
  <turn>
    <choice><action type="pass"/><action type="a" maxOccurs="2"/></choice>
    <choice minOccurs="0"><action type="pass" if="t"/></choice>
    <action type="pass" minOccurs="0"/> <!-- error [pass] at type: built-in pass -->
    <choice maxOccurs="2"><action type="pass"/></choice> <!-- error [pass] at type: built-in pass -->
    <choice><choice maxOccurs="2"><action type="pass"/></choice></choice> <!-- error [pass] at type: built-in pass -->
    <choice maxOccurs="2"><action type="pass" maxOccurs="2"/></choice> <!-- error [pass] at type: built-in pass -->
  </turn>
</round>
