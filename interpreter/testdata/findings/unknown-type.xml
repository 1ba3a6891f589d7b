<round maxOccurs="unbounded">
  <turn>
    <action type="Take"/> <!-- error [unknown-type] at type: no action "Take"; did you mean "take"? -->
    <action type="juggle"/> <!-- error [unknown-type] at type: it has a, b, -->
    <action type="t"/> <!-- error [unknown-type] at type: declared with test -->
    <test type="take"/> <!-- error [unknown-type] at type: declared with action -->
    <test type="  a  &gt; b"/>
  </turn>
</round>
