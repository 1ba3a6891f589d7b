<game>
  <round maxOccurs="unbounded"> <!-- warning [endless] at maxOccurs: all end something inside it -->
    <turn maxOccurs="3"><action type="a"/><test type="t"/></turn>
  </round>
  <phase name="p">
    <round maxOccurs="unbounded"><turn><action type="a"/><test type="t" ends="p"/></turn></round>
  </phase>
</game>
