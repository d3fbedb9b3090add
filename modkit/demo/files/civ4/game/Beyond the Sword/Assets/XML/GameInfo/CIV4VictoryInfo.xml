<?xml version="1.0"?>
<Civ4VictoryInfos xmlns="x-schema:GameInfoSchema.xml">
	<VictoryInfos>
		<VictoryInfo>
			<Type>VICTORY_TIME</Type>
			<Description>TXT_KEY_VICTORY_TIME</Description>
			<bEndScore>1</bEndScore>
			<CityCulture>NONE</CityCulture>
			<iNumCultureCities>0</iNumCultureCities>
		</VictoryInfo>
		<VictoryInfo>
			<Type>VICTORY_CULTURAL</Type>
			<Description>TXT_KEY_VICTORY_CULTURAL</Description>
			<bEndScore>0</bEndScore>
			<CityCulture>CULTURELEVEL_LEGENDARY</CityCulture>
			<iNumCultureCities>3</iNumCultureCities>
		</VictoryInfo>
	</VictoryInfos>
</Civ4VictoryInfos>
