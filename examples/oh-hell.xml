<phase name="match" maxOccurs="unbounded">
  <action type="deal" by="game"/>
  <round name="bidding" by="from leader">
    <turn>
      <action type="bid"/>
    </turn>
  </round>
  <phase name="tricks" maxOccurs="unbounded">
    <round by="from leader">
      <turn>
        <action type="play"/>
      </turn>
    </round>
    <action type="take trick" by="game"/>
    <test type="hand over"/>
  </phase>
  <action type="score hand" by="game"/>
  <test type="last hand"/>
</phase>
