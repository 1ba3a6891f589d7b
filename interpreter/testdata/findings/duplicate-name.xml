<round name="новый ход">
  <turn name="Новый ход">
    <action type="a" name=" новыи&#x306;   ход"/> <!-- error [duplicate-name] at name: already used on line 1 -->
  </turn>
</round>
