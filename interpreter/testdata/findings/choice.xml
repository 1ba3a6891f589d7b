<round name="r">
  <turn>
    <choice/> <!-- error [choice] at <choice: nothing to choose from -->
    <choice>
      <action type="a"/>
      <phase><action type="a"/></phase> <!-- error [choice] at <action: already offers "a" on line 5 -->
      <action type="a" if="t"/>
      <action type="b" minOccurs="0"/> <!-- error [choice] at minOccurs: must be mandatory -->
      <action type="take" by="others"/> <!-- error [choice] at by: cannot have by -->
      <action type="auto"/> <!-- error [choice] at <action: automatic -->
      <test type="t" ends="r"/> <!-- error [choice] at <test: must begin with an action -->
      <round><turn><action type="a"/></turn></round> <!-- error [choice] at <round: must begin with an action -->
      <phase/> <!-- error [choice] at <phase: must begin with an action -->
    </choice>
    <choice>
      <choice minOccurs="0"> <!-- error [choice] at minOccurs: must be mandatory -->
        <action type="a"/><action type="b"/>
      </choice>
      <choice if="t">
        <action type="a"/>
        <action type="a"/> <!-- error [choice] at <action: already offers "a" on line 20 -->
      </choice>
    </choice>
  </turn>
</round>
