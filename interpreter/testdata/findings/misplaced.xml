<game name="all">
  <turn><action type="a"/></turn> <!-- error [misplaced] at <turn: belongs to no round -->
  <round>
    <action type="a" by="game">
      <turn><action type="a"/></turn> <!-- error [misplaced] at <turn: belongs to no round -->
    </action>
    <turn>
      <game><action type="a"/></game> <!-- error [misplaced] at <game: only be the root -->
      <counteraction type="a"/> <!-- error [misplaced] at <counteraction: directly inside the action -->
      <action type="a"><phase><counteraction type="b"/></phase></action> <!-- error [misplaced] at <counteraction: directly inside the action -->
      <test type="t" ends="all">
        <action type="a"/> <!-- error [misplaced] at <action: cannot have children -->
        <action type="b"/>
      </test>
    </turn>
  </round>
  <counteraction type="a"/> <!-- error [misplaced] at <counteraction: directly inside the action -->
</game>
