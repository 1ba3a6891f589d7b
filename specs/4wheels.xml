<game>
  <action type="draw community cards" by="game"/>
  <round maxOccurs="unbounded">
    <turn unless="hand full">
      <!-- A cabinet is ready once its switches match the state; until then their LEDs blink. -->
      <phase name="check">
        <action type="ready"/>
      </phase>
      <phase name="switches">
        <choice minOccurs="2" maxOccurs="2">
          <action type="power" unless="left side locked"/>
          <action type="direction" unless="right side locked"/>
        </choice>
      </phase>
      <phase name="spin">
        <action type="start"/>
        <action type="steer" minOccurs="10" maxOccurs="10"/>
        <action type="stop on notches"/>
        <action type="step on" maxOccurs="unbounded" unless="a free card shows">
          <test type="a free card shows"/>
        </action>
      </phase>
      <phase name="lock-out">
        <action type="unlock"/>
      </phase>
      <phase name="claim" maxOccurs="unbounded">
        <choice>
          <action type="claim"/>
          <action type="confirm" if="something is claimed">
            <test ends="claim"/>
          </action>
        </choice>
      </phase>
      <phase name="take">
        <action type="take cards"/>
      </phase>
    </turn>
    <test type="all hands full"/>
  </round>
  <phase name="showdown">
    <action type="show hands" by="game"/>
  </phase>
</game>
