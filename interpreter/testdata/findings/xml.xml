<round name="a" name="b"> <!-- error [xml] at name="b": given twice -->
  <turn>
    first <!-- error [xml] at first: stray text -->
    <action type="a"><![CDATA[x]]></action> <!-- error [xml] at <![CDATA: stray text -->
  </turn>
</round>
