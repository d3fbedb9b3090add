<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4CivilizationInfos" content="eltOnly">
		<element type="CivilizationInfos"/>
	</ElementType>
	<ElementType name="CivilizationInfos" content="eltOnly">
		<element type="CivilizationInfo" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Civ4LeaderHeadInfos" content="eltOnly">
		<element type="LeaderHeadInfos"/>
	</ElementType>
	<ElementType name="LeaderHeadInfos" content="eltOnly">
		<element type="LeaderHeadInfo" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="CivilizationInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="ShortDescription"/>
		<element type="Adjective"/>
		<element type="Civilopedia"/>
		<element type="DefaultPlayerColor"/>
		<element type="bPlayable"/>
		<element type="bAIPlayable"/>
		<element type="Cities"/>
		<element type="Buildings"/>
		<element type="Units"/>
		<element type="InitialCivics"/>
		<element type="Leaders"/>
	</ElementType>
	<ElementType name="Cities" content="eltOnly">
		<element type="City" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Buildings" content="eltOnly">
		<element type="Building" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Building" content="eltOnly">
		<element type="BuildingClassType"/>
		<element type="BuildingType"/>
	</ElementType>
	<ElementType name="Units" content="eltOnly">
		<element type="Unit" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Unit" content="eltOnly">
		<element type="UnitClassType"/>
		<element type="UnitType"/>
	</ElementType>
	<ElementType name="InitialCivics" content="eltOnly">
		<element type="CivicType" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Leaders" content="eltOnly">
		<element type="Leader" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Leader" content="eltOnly">
		<element type="LeaderName"/>
		<element type="bLeaderAvailability"/>
	</ElementType>
	<ElementType name="LeaderHeadInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="Civilopedia"/>
		<element type="Traits"/>
	</ElementType>
	<ElementType name="Traits" content="eltOnly">
		<element type="Trait" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Trait" content="eltOnly">
		<element type="TraitType"/>
		<element type="bTrait"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="Description" content="textOnly"/>
	<ElementType name="ShortDescription" content="textOnly"/>
	<ElementType name="Adjective" content="textOnly"/>
	<ElementType name="Civilopedia" content="textOnly"/>
	<ElementType name="DefaultPlayerColor" content="textOnly"/>
	<ElementType name="bPlayable" content="textOnly" dt:type="boolean"/>
	<ElementType name="bAIPlayable" content="textOnly" dt:type="boolean"/>
	<ElementType name="City" content="textOnly"/>
	<ElementType name="BuildingClassType" content="textOnly"/>
	<ElementType name="BuildingType" content="textOnly"/>
	<ElementType name="UnitClassType" content="textOnly"/>
	<ElementType name="UnitType" content="textOnly"/>
	<ElementType name="CivicType" content="textOnly"/>
	<ElementType name="LeaderName" content="textOnly"/>
	<ElementType name="bLeaderAvailability" content="textOnly" dt:type="boolean"/>
	<ElementType name="TraitType" content="textOnly"/>
	<ElementType name="bTrait" content="textOnly" dt:type="boolean"/>
</Schema>
