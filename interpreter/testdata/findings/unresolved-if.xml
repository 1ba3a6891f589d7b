<round if="ready"> <!-- error [unresolved-if] at if: no test "ready" -->
  <turn if="t" unless="s"><action type="a"/></turn> <!-- error [unresolved-if] at unless: declared with seats -->
</round>
