<?xml version="1.0"?>
<Civ4EventTriggerInfos xmlns="x-schema:EventsSchema.xml">
	<EventTriggerInfos>
		<EventTriggerInfo>
			<Type>EVENTTRIGGER_FLOOD</Type>
			<WorldNewsTexts/>
			<TriggerTexts>
				<TriggerText>
					<Text>TXT_KEY_EVENTTRIGGER_FLOOD_1</Text>
					<Era>NONE</Era>
				</TriggerText>
				<TriggerText>
					<Text>TXT_KEY_EVENTTRIGGER_FLOOD_2</Text>
					<Era>NONE</Era>
				</TriggerText>
			</TriggerTexts>
			<iPercentGamesActive>80</iPercentGamesActive>
			<iWeight>200</iWeight>
			<Events>
				<Event>EVENT_FLOOD_1</Event>
				<Event>EVENT_FLOOD_2</Event>
			</Events>
		</EventTriggerInfo>
	</EventTriggerInfos>
</Civ4EventTriggerInfos>
