<game>
  <phase name="setup"><action type="a" by="game"/></phase>
  <round name="match" maxOccurs="unbounded">
    <turn name="go">
      <test type="t" ends="mach"/> <!-- error [unresolved-ends] at ends: did you mean "match"? -->
      <test type="t" ends="everything"/> <!-- error [unresolved-ends] at ends: go, match -->
      <test type="t" ends="setup"/> <!-- error [unresolved-ends] at ends: "setup" on line 2 is not -->
      <test type="t" name="self" ends="self"/> <!-- error [unresolved-ends] at ends: only end an element around it -->
    </turn>
  </round>
  <test type="t" ends="game"/> <!-- error [unresolved-ends] at ends: give the element a name -->
</game>
