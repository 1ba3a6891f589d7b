<game>
  <rond name="play"> <!-- error [unknown-element] at <rond: did you mean "round"? -->
    <turn><action type="a"/><test type="t" ends="play"/></turn>
  </rond>
  <round maxOccurs="unbounded">
    <Turn> <!-- error [unknown-element] at <Turn: did you mean "turn"? -->
      <acton type="a"><counteraction type="b"/></acton> <!-- error [unknown-element] at <acton: did you mean "action"? -->
      <choice><acion type="a"/></choice> <!-- error [unknown-element] at <acion: did you mean "action"? -->
    </Turn>
    <tset type="t"/> <!-- error [unknown-element] at <tset: did you mean "test"? -->
  </round>
  <shuffle/> <!-- error [unknown-element] at <shuffle: the steps are round, turn, -->
  <x:round/> <!-- error [unknown-element] at <x:round: <x:round> -->
</game>
