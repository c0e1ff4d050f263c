<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="8" tileheight="8">
 <image source="tiles.png"/>
 <tile id="0" type="Rock">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="1" y="2" width="6" height="5"><ellipse/></object></objectgroup>
 </tile>
 <tile id="1">
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
 <tile id="3" class="Crate">
  <properties>
   <property name="coins" type="int" value="1"/>
   <property name="glow" type="color" value="#ff00ff00"/>
  </properties>
 </tile>
</tileset>
