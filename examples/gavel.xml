<game>
  <phase name="buying" maxOccurs="unbounded">
    <action type="show lots" by="game"/>
    <round name="auction" by="from opener" maxOccurs="unbounded">
      <turn if="still bidding">
        <choice>
          <action type="raise"/>
          <action type="drop"/>
        </choice>
        <test type="one bidder left" ends="auction"/>
      </turn>
    </round>
    <action type="hammer" by="game"/>
    <test type="no lots left"/>
  </phase>
  <phase name="selling" maxOccurs="unbounded">
    <action type="show cheques" by="game"/>
    <round order="simultaneous">
      <turn>
        <action type="sell"/>
      </turn>
    </round>
    <action type="pay out" by="game"/>
    <test type="no cheques left"/>
  </phase>
</game>
