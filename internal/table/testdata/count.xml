<round maxOccurs="unbounded">
  <turn>
    <action type="add"/>
    <test type="enough"/>
  </turn>
</round>
