<round>
  <turn>
    <action type="a" minOccurs="2"/> <!-- error [count] at minOccurs: minOccurs (2) is above maxOccurs (1) -->
    <action type="a" maxOccurs="0"/> <!-- error [count] at maxOccurs: minOccurs (1) is above maxOccurs (0) -->
    <action type="a" minOccurs="-1"/> <!-- error [count] at minOccurs: a whole number -->
    <action type="a" minOccurs="unbounded"/> <!-- error [count] at minOccurs: a whole number -->
    <action type="a" minOccurs="3" maxOccurs="many"/> <!-- error [count] at maxOccurs: or "unbounded" -->
    <phase minOccurs="0" maxOccurs="1.5"><test type="t"/></phase> <!-- error [count] at maxOccurs: a whole number --> <!-- warning [not-optional] at minOccurs: nobody is asked -->
    <action type="a" maxOccurs="1000001"/> <!-- error [count] at maxOccurs: to 1000000 -->
    <action type="a" minOccurs=" 1000000 " maxOccurs="1000000"/>
  </turn>
</round>
