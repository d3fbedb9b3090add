<?xml version="1.0"?>
<!-- English stands in for the other languages. -->
<Civ4GameText xmlns="http://www.firaxis.com">
	<TEXT>
		<Tag>TXT_KEY_CIV_SUMER_DESC</Tag>
		<English>Sumerian Cities</English>
		<French>Sumerian Cities</French>
		<German>Sumerian Cities</German>
		<Italian>Sumerian Cities</Italian>
		<Spanish>Sumerian Cities</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_SUMER_SHORT_DESC</Tag>
		<English>Sumer</English>
		<French>Sumer</French>
		<German>Sumer</German>
		<Italian>Sumer</Italian>
		<Spanish>Sumer</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_SUMER_ADJECTIVE</Tag>
		<English>Sumerian</English>
		<French>Sumerian</French>
		<German>Sumerian</German>
		<Italian>Sumerian</Italian>
		<Spanish>Sumerian</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_SUMER_PEDIA</Tag>
		<English>The cities of the southern marshes.</English>
		<French>The cities of the southern marshes.</French>
		<German>The cities of the southern marshes.</German>
		<Italian>The cities of the southern marshes.</Italian>
		<Spanish>The cities of the southern marshes.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CITY_NAME_URUK</Tag>
		<English>Uruk</English>
		<French>Uruk</French>
		<German>Uruk</German>
		<Italian>Uruk</Italian>
		<Spanish>Uruk</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CITY_NAME_UR</Tag>
		<English>Ur</English>
		<French>Ur</French>
		<German>Ur</German>
		<Italian>Ur</Italian>
		<Spanish>Ur</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CITY_NAME_LAGASH</Tag>
		<English>Lagash</English>
		<French>Lagash</French>
		<German>Lagash</German>
		<Italian>Lagash</Italian>
		<Spanish>Lagash</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_AKKAD_DESC</Tag>
		<English>Akkadian Empire</English>
		<French>Akkadian Empire</French>
		<German>Akkadian Empire</German>
		<Italian>Akkadian Empire</Italian>
		<Spanish>Akkadian Empire</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_AKKAD_SHORT_DESC</Tag>
		<English>Akkad</English>
		<French>Akkad</French>
		<German>Akkad</German>
		<Italian>Akkad</Italian>
		<Spanish>Akkad</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_AKKAD_ADJECTIVE</Tag>
		<English>Akkadian</English>
		<French>Akkadian</French>
		<German>Akkadian</German>
		<Italian>Akkadian</Italian>
		<Spanish>Akkadian</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CIV_AKKAD_PEDIA</Tag>
		<English>The kingdom that joined both rivers.</English>
		<French>The kingdom that joined both rivers.</French>
		<German>The kingdom that joined both rivers.</German>
		<Italian>The kingdom that joined both rivers.</Italian>
		<Spanish>The kingdom that joined both rivers.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CITY_NAME_AGADE</Tag>
		<English>Agade</English>
		<French>Agade</French>
		<German>Agade</German>
		<Italian>Agade</Italian>
		<Spanish>Agade</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CITY_NAME_KISH</Tag>
		<English>Kish</English>
		<French>Kish</French>
		<German>Kish</German>
		<Italian>Kish</Italian>
		<Spanish>Kish</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_CITY_NAME_SIPPAR</Tag>
		<English>Sippar</English>
		<French>Sippar</French>
		<German>Sippar</German>
		<Italian>Sippar</Italian>
		<Spanish>Sippar</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_GUDEA</Tag>
		<English>Gudea</English>
		<French>Gudea</French>
		<German>Gudea</German>
		<Italian>Gudea</Italian>
		<Spanish>Gudea</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_GUDEA_PEDIA</Tag>
		<English>A builder of temples.</English>
		<French>A builder of temples.</French>
		<German>A builder of temples.</German>
		<Italian>A builder of temples.</Italian>
		<Spanish>A builder of temples.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_KUBABA</Tag>
		<English>Kubaba</English>
		<French>Kubaba</French>
		<German>Kubaba</German>
		<Italian>Kubaba</Italian>
		<Spanish>Kubaba</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_KUBABA_PEDIA</Tag>
		<English>An innkeeper who became queen.</English>
		<French>An innkeeper who became queen.</French>
		<German>An innkeeper who became queen.</German>
		<Italian>An innkeeper who became queen.</Italian>
		<Spanish>An innkeeper who became queen.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_SARGON</Tag>
		<English>Sargon</English>
		<French>Sargon</French>
		<German>Sargon</German>
		<Italian>Sargon</Italian>
		<Spanish>Sargon</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_SARGON_PEDIA</Tag>
		<English>A cupbearer who became king.</English>
		<French>A cupbearer who became king.</French>
		<German>A cupbearer who became king.</German>
		<Italian>A cupbearer who became king.</Italian>
		<Spanish>A cupbearer who became king.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_GUDEA_GREETING</Tag>
		<English>Welcome, [CT_NAME]. Mind the wet bricks.</English>
		<French>Welcome, [CT_NAME]. Mind the wet bricks.</French>
		<German>Welcome, [CT_NAME]. Mind the wet bricks.</German>
		<Italian>Welcome, [CT_NAME]. Mind the wet bricks.</Italian>
		<Spanish>Welcome, [CT_NAME]. Mind the wet bricks.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_KUBABA_GREETING</Tag>
		<English>Sit down, [CT_NAME]. The first jug is free.</English>
		<French>Sit down, [CT_NAME]. The first jug is free.</French>
		<German>Sit down, [CT_NAME]. The first jug is free.</German>
		<Italian>Sit down, [CT_NAME]. The first jug is free.</Italian>
		<Spanish>Sit down, [CT_NAME]. The first jug is free.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_LEADER_SARGON_GREETING</Tag>
		<English>Both rivers are mine, [CT_NAME]. You may look at them.</English>
		<French>Both rivers are mine, [CT_NAME]. You may look at them.</French>
		<German>Both rivers are mine, [CT_NAME]. You may look at them.</German>
		<Italian>Both rivers are mine, [CT_NAME]. You may look at them.</Italian>
		<Spanish>Both rivers are mine, [CT_NAME]. You may look at them.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_EVENTTRIGGER_FLOOD_1</Tag>
		<English>The river has burst its banks.</English>
		<French>The river has burst its banks.</French>
		<German>The river has burst its banks.</German>
		<Italian>The river has burst its banks.</Italian>
		<Spanish>The river has burst its banks.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_EVENTTRIGGER_FLOOD_2</Tag>
		<English>The spring flood has come early.</English>
		<French>The spring flood has come early.</French>
		<German>The spring flood has come early.</German>
		<Italian>The spring flood has come early.</Italian>
		<Spanish>The spring flood has come early.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_EVENT_FLOOD_1</Tag>
		<English>Pay for new dykes.</English>
		<French>Pay for new dykes.</French>
		<German>Pay for new dykes.</German>
		<Italian>Pay for new dykes.</Italian>
		<Spanish>Pay for new dykes.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_EVENT_FLOOD_2</Tag>
		<English>Let the water run.</English>
		<French>Let the water run.</French>
		<German>Let the water run.</German>
		<Italian>Let the water run.</Italian>
		<Spanish>Let the water run.</Spanish>
	</TEXT>
	<TEXT>
		<Tag>TXT_KEY_EVENT_FLOOD_3</Tag>
		<English>The silt gives a rich harvest.</English>
		<French>The silt gives a rich harvest.</French>
		<German>The silt gives a rich harvest.</German>
		<Italian>The silt gives a rich harvest.</Italian>
		<Spanish>The silt gives a rich harvest.</Spanish>
	</TEXT>
</Civ4GameText>
