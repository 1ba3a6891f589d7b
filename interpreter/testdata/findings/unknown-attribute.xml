<game xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="turnrun.xsd" xml:lang="ru">
  <round maxoccurs="unbounded"> <!-- error [unknown-attribute] at maxoccurs: did you mean "maxOccurs"? -->
    <turn name="ход 🎲" colour="red"> <!-- error [unknown-attribute] at colour: it takes name, minOccurs, -->
      <action tpye="a"/> <!-- error [unknown-attribute] at tpye: did you mean "type"? -->
      <action type="a" x:type="b"/> <!-- error [unknown-attribute] at x:type: no attribute x:type -->
      <test type="t"/>
    </turn>
    <turn by="others"><action type="a"/></turn> <!-- error [unknown-attribute] at by=: by belongs on <round>, <action> or <counteraction> -->
  </round>
  <phase nmae="p"> <!-- error [unknown-attribute] at nmae: did you mean "name"? -->
    <test ends="p"/>
  </phase>
  <test
	type = 'a > b'
	maxOccurs="2"/> <!-- error [unknown-attribute] at maxOccurs: <test> has no attribute maxOccurs -->
</game>
