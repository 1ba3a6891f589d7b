<round maxOccurs="unbounded">
  <turn>
    <action type="move"/>
    <test type="game over"/>
  </turn>
</round>
