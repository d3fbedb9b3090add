<?xml version="1.0"?>
<Civ4BuildingInfos xmlns="x-schema:BuildingsSchema.xml">
	<BuildingInfos>
		<BuildingInfo>
			<Type>BUILDING_GRANARY</Type>
			<Description>TXT_KEY_BUILDING_GRANARY</Description>
			<iCost>60</iCost>
			<iAnarchyModifier>0</iAnarchyModifier>
			<iGoldenAgeModifier>0</iGoldenAgeModifier>
		</BuildingInfo>
		<BuildingInfo>
			<Type>BUILDING_MAUSOLEUM_OF_MAUSSOLLOS</Type>
			<Description>TXT_KEY_BUILDING_MAUSOLEUM_OF_MAUSSOLLOS</Description>
			<iCost>450</iCost>
			<iAnarchyModifier>0</iAnarchyModifier>
			<iGoldenAgeModifier>50</iGoldenAgeModifier>
		</BuildingInfo>
		<BuildingInfo>
			<Type>BUILDING_CRISTO_REDENTOR</Type>
			<Description>TXT_KEY_BUILDING_CRISTO_REDENTOR</Description>
			<iCost>1000</iCost>
			<iAnarchyModifier>-100</iAnarchyModifier>
			<iGoldenAgeModifier>0</iGoldenAgeModifier>
		</BuildingInfo>
	</BuildingInfos>
</Civ4BuildingInfos>
