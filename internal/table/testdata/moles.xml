<!-- A secret decides which element asks, and on which line the script fails. -->
<round>
  <turn>
    <action type="side"/>
  </turn>
  <turn>
    <action type="vote" if="traitor"/>
    <action type="vote" unless="traitor"/>
  </turn>
  <turn>
    <action type="trip"/>
  </turn>
</round>
