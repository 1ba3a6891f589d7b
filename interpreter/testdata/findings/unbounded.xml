<round maxOccurs="unbounded"> <!-- error [unbounded] at maxOccurs: no <test> inside -->
  <turn if="t">
    <action type="a" maxOccurs="unbounded"/> <!-- error [unbounded] at maxOccurs: give it a number -->
  </turn>
</round>
