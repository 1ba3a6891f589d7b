<round>
  <action type="a"><action type="b"/></action> <!-- error [no-seat] at <action: add by="game" -->
  <action type="auto"/> <!-- error [no-seat] at <action: add by="game" -->
  <choice><action type="a"/><action type="b"/></choice> <!-- error [no-seat] at <choice: put it in a round's <turn> -->
  <round by="others"><turn><action type="a"/></turn></round> <!-- error [no-seat] at by: counts from the current seat -->
  <action type="a" by="from-current"/> <!-- error [no-seat] at by: counts from the current seat -->
  <action type="a" by="game">
    <counteraction type="b"/> <!-- error [no-seat] at <counteraction: counts from the current seat -->
    <counteraction type="b" by="s"><action type="a"/></counteraction>
  </action>
  <round by="game">
    <turn><action type="a"/></turn> <!-- error [no-seat] at <action: the round on line 11 is by="game" -->
  </round>
</round>
