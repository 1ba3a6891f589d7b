<round order="simultaneous" maxOccurs="unbounded">
  <turn>
    <action type="bid"/>
  </turn>
  <test type="never"/>
</round>
