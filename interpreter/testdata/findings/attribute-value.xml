<game>
  <round order="reversed"><turn><action type="a"/></turn></round> <!-- error [attribute-value] at order: did you mean "reverse"? -->
  <round order="random"><turn><action type="a"/></turn></round> <!-- error [attribute-value] at order: straight, reverse, simultaneous -->
  <action type=" " by="game"/> <!-- error [attribute-value] at type: type is empty -->
  <action type="a" by=""/> <!-- error [attribute-value] at by: by is empty -->
</game>
