<round minOccurs="0"> <!-- warning [not-optional] at minOccurs: nobody is asked -->
  <turn minOccurs="0"> <!-- warning [not-optional] at minOccurs: nobody is asked -->
    <phase minOccurs="0"><action type="a" minOccurs="0"/></phase> <!-- warning [not-optional] at minOccurs: nobody is asked -->
    <action type="auto" by="game" minOccurs="0"/> <!-- warning [not-optional] at minOccurs: nobody is asked -->
    <action type="auto" minOccurs="0"/> <!-- warning [not-optional] at minOccurs: automatic -->
  </turn>
</round>
