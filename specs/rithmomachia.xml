<game>
  <!-- 500 rounds are 1000 plies. -->
  <round maxOccurs="500">
    <turn>
      <action type="give up" if="no move">
        <test/>
      </action>
      <action type="move">
        <action type="capture"/>
      </action>
      <action type="judge"/>
      <test type="won"/>
    </turn>
  </round>
  <action type="call a draw" by="game" unless="won"/>
</game>
