<?xml version="1.0"?>
<Civ4TraitInfos xmlns="x-schema:CivilizationsSchema.xml">
	<TraitInfos>
		<TraitInfo>
			<Type>TRAIT_SPIRITUAL</Type>
			<Description>TXT_KEY_TRAIT_SPIRITUAL</Description>
			<iMaxAnarchy>0</iMaxAnarchy>
		</TraitInfo>
		<TraitInfo>
			<Type>TRAIT_CREATIVE</Type>
			<Description>TXT_KEY_TRAIT_CREATIVE</Description>
			<iMaxAnarchy>-1</iMaxAnarchy>
		</TraitInfo>
		<TraitInfo>
			<Type>TRAIT_FINANCIAL</Type>
			<Description>TXT_KEY_TRAIT_FINANCIAL</Description>
			<iMaxAnarchy>-1</iMaxAnarchy>
		</TraitInfo>
	</TraitInfos>
</Civ4TraitInfos>
