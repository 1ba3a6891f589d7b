<game>
  <action type="ante and deal" by="game"/>
  <round maxOccurs="unbounded">
    <turn>
      <choice>
        <action type="check" unless="facing a bet"/>
        <action type="bet" unless="facing a bet"/>
        <action type="call" if="facing a bet"/>
        <action type="fold" if="facing a bet"/>
      </choice>
      <test type="betting over"/>
    </turn>
  </round>
  <action type="showdown" by="game" unless="folded"/>
</game>
