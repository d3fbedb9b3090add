<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4GameSpeedInfos" content="eltOnly">
		<element type="GameSpeedInfos"/>
	</ElementType>
	<ElementType name="GameSpeedInfos" content="eltOnly">
		<element type="GameSpeedInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="GameSpeedInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iGrowthPercent"/>
		<element type="iTrainPercent"/>
		<element type="iResearchPercent"/>
		<element type="iAnarchyPercent"/>
		<element type="iGoldenAgePercent"/>
		<element type="GameTurnInfos"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="Description" content="textOnly"/>
	<ElementType name="iGrowthPercent" content="textOnly" dt:type="int"/>
	<ElementType name="iTrainPercent" content="textOnly" dt:type="int"/>
	<ElementType name="iResearchPercent" content="textOnly" dt:type="int"/>
	<ElementType name="iAnarchyPercent" content="textOnly" dt:type="int"/>
	<ElementType name="iGoldenAgePercent" content="textOnly" dt:type="int"/>
	<ElementType name="GameTurnInfos" content="eltOnly">
		<element type="GameTurnInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="GameTurnInfo" content="eltOnly">
		<element type="iMonthIncrement"/>
		<element type="iTurnsPerIncrement"/>
	</ElementType>
	<ElementType name="iMonthIncrement" content="textOnly" dt:type="int"/>
	<ElementType name="iTurnsPerIncrement" content="textOnly" dt:type="int"/>
	<ElementType name="Civ4WorldInfos" content="eltOnly">
		<element type="WorldInfos"/>
	</ElementType>
	<ElementType name="WorldInfos" content="eltOnly">
		<element type="WorldInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="WorldInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iGridWidth"/>
		<element type="iGridHeight"/>
		<element type="iNumCitiesAnarchyPercent"/>
	</ElementType>
	<ElementType name="iGridWidth" content="textOnly" dt:type="int"/>
	<ElementType name="iGridHeight" content="textOnly" dt:type="int"/>
	<ElementType name="iNumCitiesAnarchyPercent" content="textOnly" dt:type="int"/>
	<ElementType name="Civ4EraInfos" content="eltOnly">
		<element type="EraInfos"/>
	</ElementType>
	<ElementType name="EraInfos" content="eltOnly">
		<element type="EraInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="EraInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iStartPercent"/>
		<element type="iAnarchyPercent"/>
	</ElementType>
	<ElementType name="iStartPercent" content="textOnly" dt:type="int"/>
	<ElementType name="Civ4CivicInfos" content="eltOnly">
		<element type="CivicInfos"/>
	</ElementType>
	<ElementType name="CivicInfos" content="eltOnly">
		<element type="CivicInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="CivicInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="CivicOptionType"/>
		<element type="iAnarchyLength"/>
	</ElementType>
	<ElementType name="CivicOptionType" content="textOnly"/>
	<ElementType name="iAnarchyLength" content="textOnly" dt:type="int"/>
	<ElementType name="Civ4CivicOptionInfos" content="eltOnly">
		<element type="CivicOptionInfos"/>
	</ElementType>
	<ElementType name="CivicOptionInfos" content="eltOnly">
		<element type="CivicOptionInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="CivicOptionInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
	</ElementType>
	<ElementType name="Civ4VictoryInfos" content="eltOnly">
		<element type="VictoryInfos"/>
	</ElementType>
	<ElementType name="VictoryInfos" content="eltOnly">
		<element type="VictoryInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="VictoryInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="bEndScore"/>
		<element type="CityCulture"/>
		<element type="iNumCultureCities"/>
	</ElementType>
	<ElementType name="bEndScore" content="textOnly" dt:type="boolean"/>
	<ElementType name="CityCulture" content="textOnly"/>
	<ElementType name="iNumCultureCities" content="textOnly" dt:type="int"/>
	<ElementType name="Civ4CultureLevelInfos" content="eltOnly">
		<element type="CultureLevelInfos"/>
	</ElementType>
	<ElementType name="CultureLevelInfos" content="eltOnly">
		<element type="CultureLevelInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="CultureLevelInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iCityDefenseModifier"/>
		<element type="SpeedThresholds"/>
	</ElementType>
	<ElementType name="iCityDefenseModifier" content="textOnly" dt:type="int"/>
	<ElementType name="SpeedThresholds" content="eltOnly">
		<element type="SpeedThreshold" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="SpeedThreshold" content="eltOnly">
		<element type="GameSpeedType"/>
		<element type="iThreshold"/>
	</ElementType>
	<ElementType name="GameSpeedType" content="textOnly"/>
	<ElementType name="iThreshold" content="textOnly" dt:type="int"/>
</Schema>
