<!-- Mensch ärgere dich nicht. The actions in capitals are admin commands. -->
<game>
  <round name="roll-off" by="contenders" maxOccurs="unbounded">
    <!-- Repeated only because SHOW_ID does not use up the roll. -->
    <turn maxOccurs="unbounded">
      <choice>
        <action type="roll"/>
        <action type="DICE" if="admin"/>
        <action type="SHOW_ID" if="admin"/>
        <action type="SKIP_DETERMINE_BEGINNER" if="admin">
          <test ends="roll-off"/>
        </action>
      </choice>
      <test type="has rolled"/>
    </turn>
    <action type="compare rolls" by="game"/>
    <test type="beginner found"/>
  </round>

  <round by="clockwise from the beginner" maxOccurs="unbounded">
    <turn unless="finished">
      <!-- Once, and again after every six. -->
      <turn name="go" maxOccurs="unbounded">
        <action type="count tries"/>
        <phase name="tries" maxOccurs="unbounded">
          <choice>
            <action type="roll"/>
            <action type="DICE" if="admin"/>
            <action type="MOVE" if="admin">
              <test type="finished" ends="go"/>
            </action>
            <action type="SHOW_ID" if="admin"/>
            <action type="NEXT_PLAYER" if="admin">
              <test ends="go"/>
            </action>
          </choice>
          <test type="no tries left"/>
        </phase>
        <action type="no move" unless="can move"/>
        <action type="piece" if="can move">
          <test type="finished" ends="go"/>
        </action>
        <test type="no six"/>
      </turn>
      <test type="three finished"/>
    </turn>
  </round>
</game>
