<round maxOccurs="unbounded">
  <turn>
    <!-- Passing is an action of its own, as the built-in pass would be open to a seat that can place. -->
    <choice>
      <action type="place"/>
      <action type="pass"/>
    </choice>
    <test type="nobody can place"/>
  </turn>
</round>
