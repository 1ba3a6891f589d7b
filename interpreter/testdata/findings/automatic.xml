<action type="take" by="game"/> <!-- error [automatic] at by: takes arguments -->
