<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4EventTriggerInfos" content="eltOnly">
		<element type="EventTriggerInfos"/>
	</ElementType>
	<ElementType name="EventTriggerInfos" content="eltOnly">
		<element type="EventTriggerInfo" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Civ4EventInfos" content="eltOnly">
		<element type="EventInfos"/>
	</ElementType>
	<ElementType name="EventInfos" content="eltOnly">
		<element type="EventInfo" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="EventTriggerInfo" content="eltOnly">
		<element type="Type"/>
		<element type="WorldNewsTexts"/>
		<element type="TriggerTexts"/>
		<element type="iPercentGamesActive"/>
		<element type="iWeight"/>
		<element type="Events"/>
	</ElementType>
	<ElementType name="WorldNewsTexts" content="eltOnly">
		<element type="Text" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="TriggerTexts" content="eltOnly">
		<element type="TriggerText" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="TriggerText" content="eltOnly">
		<element type="Text"/>
		<element type="Era"/>
	</ElementType>
	<ElementType name="Events" content="eltOnly">
		<element type="Event" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="EventInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iGold"/>
		<element type="AdditionalEvents"/>
	</ElementType>
	<ElementType name="AdditionalEvents" content="eltOnly">
		<element type="EventChance" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="EventChance" content="eltOnly">
		<element type="Event"/>
		<element type="iEventChance"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="iPercentGamesActive" content="textOnly" dt:type="int"/>
	<ElementType name="iWeight" content="textOnly" dt:type="int"/>
	<ElementType name="Text" content="textOnly"/>
	<ElementType name="Era" content="textOnly"/>
	<ElementType name="Event" content="textOnly"/>
	<ElementType name="Description" content="textOnly"/>
	<ElementType name="iGold" content="textOnly" dt:type="int"/>
	<ElementType name="iEventChance" content="textOnly" dt:type="int"/>
</Schema>
