<game>
  <round>
    <turn>
      <action type="secret"/>
    </turn>
  </round>
  <round maxOccurs="unbounded">
    <turn>
      <action type="guess">
        <counteraction type="answer"/>
      </action>
      <test type="four bulls"/>
    </turn>
  </round>
</game>
