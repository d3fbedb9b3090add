<?xml version="1.0"?>
<Root>
	<Entry>
		<zType/>
		<Name/>
		<iMinTurns/>
	</Entry>
	<Entry>
		<zType>VICTORY_TIME</zType>
		<Name>TEXT_VICTORY_TIME</Name>
		<iMinTurns>200</iMinTurns>
	</Entry>
</Root>
