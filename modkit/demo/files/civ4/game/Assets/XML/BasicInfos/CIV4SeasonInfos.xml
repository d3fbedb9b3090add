<?xml version="1.0"?>
<Civ4SeasonInfos xmlns="x-schema:BasicInfosSchema.xml">
	<SeasonInfos>
		<SeasonInfo>
			<Type>SEASON_WINTER</Type>
			<Description>TXT_KEY_SEASON_WINTER</Description>
		</SeasonInfo>
		<SeasonInfo>
			<Type>SEASON_SPRING</Type>
			<Description>TXT_KEY_SEASON_SPRING</Description>
		</SeasonInfo>
		<SeasonInfo>
			<Type>SEASON_SUMMER</Type>
			<Description>TXT_KEY_SEASON_SUMMER</Description>
		</SeasonInfo>
		<SeasonInfo>
			<Type>SEASON_FALL</Type>
			<Description>TXT_KEY_SEASON_FALL</Description>
		</SeasonInfo>
	</SeasonInfos>
</Civ4SeasonInfos>
