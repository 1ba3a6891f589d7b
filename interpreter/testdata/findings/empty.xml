<game>
  <round/> <!-- warning [empty] at <round: has no steps -->
  <round><turn/></round> <!-- warning [empty] at <turn: has no steps -->
  <phase name="later"/> <!-- warning [empty] at <phase: <phase name="later"> has no steps -->
</game>
