<round maxOccurs="unbounded">
  <turn>
    <action type="place"/>
    <test type="game over"/>
  </turn>
</round>
