<?xml version="1.0"?>
<Civ4EventInfos xmlns="x-schema:EventsSchema.xml">
	<EventInfos>
		<EventInfo>
			<Type>EVENT_FLOOD_1</Type>
			<Description>TXT_KEY_EVENT_FLOOD_1</Description>
			<iGold>-20</iGold>
			<AdditionalEvents/>
		</EventInfo>
		<EventInfo>
			<Type>EVENT_FLOOD_2</Type>
			<Description>TXT_KEY_EVENT_FLOOD_2</Description>
			<iGold>0</iGold>
			<AdditionalEvents>
				<EventChance>
					<Event>EVENT_FLOOD_3</Event>
					<iEventChance>50</iEventChance>
				</EventChance>
			</AdditionalEvents>
		</EventInfo>
		<EventInfo>
			<Type>EVENT_FLOOD_3</Type>
			<Description>TXT_KEY_EVENT_FLOOD_3</Description>
			<iGold>30</iGold>
			<AdditionalEvents/>
		</EventInfo>
	</EventInfos>
</Civ4EventInfos>
