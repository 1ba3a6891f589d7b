<round>
  <turn>
    <action name="a"> <!-- error [missing-type] at <action: needs a type -->
      <counteraction/> <!-- error [missing-type] at <counteraction: needs a type -->
    </action>
    <choice><action/></choice> <!-- error [missing-type] at <action: needs a type -->
  </turn>
</round>
