<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" spacing="1" margin="1" tilecount="6" columns="3">
 <image source="tiles.ppm" trans="ff00ff" width="28" height="19"/>
 <tile id="4" type="Chest"/>
</tileset>
