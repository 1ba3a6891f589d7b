<!-- A secret decides how many sealed moves a seat makes. -->
<round order="simultaneous">
  <turn>
    <action type="side"/>
    <action type="victim" if="traitor"/>
  </turn>
</round>
