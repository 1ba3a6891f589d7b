<round name="match" maxOccurs="unbounded">
  <!-- The turn repeats for as long as the Amusement Park grants another. -->
  <turn maxOccurs="unbounded">
    <phase name="dice">
      <choice>
        <action type="roll"/>
        <action type="roll two" if="has train station"/>
      </choice>
      <choice if="has radio tower">
        <action type="keep"/>
        <action type="reroll"/>
      </choice>
    </phase>
    <phase name="income">
      <action type="charge" if="tv station activated"/>
      <round>
        <turn>
          <action type="pay into reserves"/>
          <action type="earn into reserve"/>
        </turn>
      </round>
      <round>
        <turn>
          <action type="collect reserve"/>
        </turn>
      </round>
      <action type="swap" minOccurs="0" if="business center activated"/>
    </phase>
    <choice name="construction">
      <action type="buy"/>
      <action type="build"/>
      <action type="pass"/>
    </choice>
    <test type="won at once" ends="match"/>
    <test type="no extra turn"/>
    <action type="extra turn"/>
  </turn>
  <test type="a town is complete"/>
</round>
