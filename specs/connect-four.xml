<round maxOccurs="unbounded">
  <turn>
    <action type="drop"/>
    <test type="game over"/>
  </turn>
</round>
