<!-- Aloft: a call may be challenged and blocked, and a block may be challenged in its turn. -->
<round maxOccurs="unbounded">
  <turn if="aloft">
    <choice>
      <action type="call" name="call">
        <counteraction type="challenge" by="rivals" minOccurs="0">
          <counteraction type="answer" by="claimant"/>
          <test type="folded" ends="call"/>
        </counteraction>
        <counteraction type="block" name="block" by="rivals" if="target aloft" minOccurs="0">
          <counteraction type="challenge" by="rivals" minOccurs="0">
            <counteraction type="answer" by="claimant"/>
            <test type="folded" ends="block"/>
          </counteraction>
          <action type="call is blocked"/>
          <test ends="call"/>
        </counteraction>
        <action type="weather arrives" if="target aloft"/>
      </action>
      <action type="redraw"/>
    </choice>
    <test type="one left"/>
  </turn>
  <action type="night falls" by="game"/>
  <test type="one left"/>
</round>
