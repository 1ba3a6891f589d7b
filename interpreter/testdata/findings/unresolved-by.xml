<round by="everybody"> <!-- error [unresolved-by] at by: game, others, from-current, s -->
  <turn><action type="a" by="other"/></turn> <!-- error [unresolved-by] at by: did you mean "others"? -->
</round>
