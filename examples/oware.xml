<game>
  <round maxOccurs="unbounded">
    <turn>
      <action type="sow"/>
      <action type="collect" by="game" if="play is stuck"/>
      <test type="decided"/>
    </turn>
  </round>
</game>
