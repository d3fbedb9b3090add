<?xml version="1.0"?>
<Civ4PlayerColorInfos xmlns="x-schema:ColorsSchema.xml">
	<PlayerColorInfos>
		<PlayerColorInfo>
			<Type>PLAYERCOLOR_BLUE</Type>
			<ColorTypePrimary>COLOR_PLAYER_BLUE</ColorTypePrimary>
			<ColorTypeSecondary>COLOR_PLAYER_GOLD</ColorTypeSecondary>
		</PlayerColorInfo>
		<PlayerColorInfo>
			<Type>PLAYERCOLOR_RED</Type>
			<ColorTypePrimary>COLOR_PLAYER_RED</ColorTypePrimary>
			<ColorTypeSecondary>COLOR_PLAYER_GOLD</ColorTypeSecondary>
		</PlayerColorInfo>
		<PlayerColorInfo>
			<Type>PLAYERCOLOR_GREEN</Type>
			<ColorTypePrimary>COLOR_PLAYER_GREEN</ColorTypePrimary>
			<ColorTypeSecondary>COLOR_PLAYER_GOLD</ColorTypeSecondary>
		</PlayerColorInfo>
		<PlayerColorInfo>
			<Type>PLAYERCOLOR_GOLD</Type>
			<ColorTypePrimary>COLOR_PLAYER_GOLD</ColorTypePrimary>
			<ColorTypeSecondary>COLOR_PLAYER_BLUE</ColorTypeSecondary>
		</PlayerColorInfo>
	</PlayerColorInfos>
</Civ4PlayerColorInfos>
