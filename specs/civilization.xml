<round name="world" maxOccurs="unbounded" by="civilisations">
  <turn name="civilisation" if="may act">
    <action type="die" if="too old">
      <test ends="civilisation"/>
    </action>
    <action type="produce"/>

    <phase name="orders" maxOccurs="unbounded">
      <choice>
        <action type="expand"/>
        <action type="build"/>
        <action type="recruit"/>
        <action type="launch"/>
        <action type="done"/>
      </choice>
      <test type="no order left"/>
    </phase>

    <phase name="units" maxOccurs="unbounded">
      <action type="call up a unit"/>
      <test type="no unit left"/>
      <choice>
        <action type="step"/>
        <action type="attack"/>
        <action type="raze"/>
        <action type="unclaim"/>
        <action type="wait"/>
      </choice>
    </phase>
  </turn>

  <action type="settle afresh" by="game" if="nobody left"/>
  <action type="end the turn" by="game"/>
  <test type="turn limit"/>
</round>
