<phase name="hand" maxOccurs="unbounded">
  <action type="deal" by="game"/>
  <round name="passing" order="simultaneous" if="cards are passed">
    <turn>
      <action type="pass" minOccurs="3" maxOccurs="3"/>
    </turn>
    <action type="receive" by="game"/>
  </round>
  <action type="find the two of clubs" by="game"/>
  <round name="trick" by="from the leader" minOccurs="13" maxOccurs="13">
    <turn>
      <action type="play"/>
    </turn>
    <action type="take trick" by="game"/>
  </round>
  <action type="score hand" by="game"/>
  <test type="limit reached"/>
</phase>
