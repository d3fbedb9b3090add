<?xml version="1.0"?>
<ModInfo>
	<displayName>Slow Culture</displayName>
	<description>Cities take longer to become Legendary.</description>
	<modversion>1.0</modversion>
</ModInfo>
