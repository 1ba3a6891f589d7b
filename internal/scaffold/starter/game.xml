<!-- Who acts when. The script of the same name says what each type does. -->
<round maxOccurs="unbounded">
  <turn>
    <action type="throw"/>
  </turn>
  <!-- Asked once every seat has had its turn. When true, the round stops repeating. -->
  <test type="goal reached"/>
</round>
