<round order="simultaneous" maxOccurs="unbounded">
  <turn>
    <action type="throw"/>
  </turn>
  <action type="compare" by="game"/>
  <test type="match won"/>
</round>
