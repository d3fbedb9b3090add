<?xml version="1.0"?>
<Civ4CivicOptionInfos xmlns="x-schema:GameInfoSchema.xml">
	<CivicOptionInfos>
		<CivicOptionInfo>
			<Type>CIVICOPTION_GOVERNMENT</Type>
			<Description>TXT_KEY_CIVICOPTION_GOVERNMENT</Description>
		</CivicOptionInfo>
		<CivicOptionInfo>
			<Type>CIVICOPTION_LABOR</Type>
			<Description>TXT_KEY_CIVICOPTION_LABOR</Description>
		</CivicOptionInfo>
	</CivicOptionInfos>
</Civ4CivicOptionInfos>
