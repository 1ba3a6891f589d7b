<phase name="match" maxOccurs="unbounded">
  <action type="deal" by="game"/>
  <round name="hand" by="next player" maxOccurs="unbounded">
    <turn>
      <choice>
        <action type="play">
          <test type="hand over" ends="hand"/>
          <action type="suit" if="eight played"/>
        </action>
        <action type="draw"/>
        <action type="knock"/>
      </choice>
      <test type="hand over" ends="hand"/>
      <action type="advance" by="game"/>
    </turn>
  </round>
  <action type="score hand" by="game"/>
  <test type="limit reached"/>
</phase>
