<round maxOccurs="unbounded">
  <turn>
    <choice>
      <action type="step"/>
      <!-- Each jump of a chain is a decision of its own, as the chain may fork. The phase repeats, and not the
           action, because a repeated action could be passed. -->
      <phase maxOccurs="unbounded">
        <action type="jump"/>
        <test type="chain ended"/>
      </phase>
    </choice>
    <test type="game over"/>
  </turn>
</round>
